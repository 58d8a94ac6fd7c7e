package io.tidemark.strategies.plugin;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.jar.JarFile;
import java.util.zip.ZipException;

/**
 * A jar of plug-ins, known by its content. Immutable.
 *
 * @param sha256 of the file when it was opened, in hexadecimal
 */
public record PluginJar(Path path, String sha256) {
  /**
   * Reads the file.
   *
   * @throws PluginException if it is missing, unreadable or no jar
   */
  public static PluginJar open(Path path) {
    if (!Files.isRegularFile(path)) {
      throw refusal(path, Files.exists(path) ? "not a jar file" : "no such file");
    }
    if (!Files.isReadable(path)) {
      throw refusal(path, "permission denied");
    }
    try (JarFile jar = new JarFile(path.toFile());
        InputStream bytes = Files.newInputStream(path)) {
      jar.getManifest(); // A class loader passes over a jar whose manifest it cannot read.
      MessageDigest digest = MessageDigest.getInstance("SHA-256");
      new DigestInputStream(bytes, digest).transferTo(OutputStream.nullOutputStream());
      return new PluginJar(path, HexFormat.of().formatHex(digest.digest()));
    } catch (ZipException e) {
      throw refusal(path, "not a jar file, or a damaged one");
    } catch (IOException e) {
      throw refusal(path, "cannot be read: " + e.getMessage());
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every JVM has SHA-256", e);
    }
  }

  ClassLoader newLoader() {
    try {
      return new JarLoader(path.toRealPath().toUri().toURL());
    } catch (IOException e) {
      throw refusal(path, "cannot be read: " + e.getMessage());
    }
  }

  private static PluginException refusal(Path path, String reason) {
    return new PluginException("plug-in " + path + ": " + reason);
  }

  /**
   * Loads one plug-in jar. Tidemark's classes and Flink's API are always the running ones, or a jar
   * that bundles them would implement another {@code StrategyProvider} or {@code
   * WatermarkStrategy}. Any other class is the jar's own if it has one, so that its libraries need
   * not be the versions that Tidemark uses. Resources are only the jar's.
   */
  private static final class JarLoader extends URLClassLoader {
    private static final ClassLoader HOST = JarLoader.class.getClassLoader();

    static {
      registerAsParallelCapable();
    }

    JarLoader(URL jar) {
      super(new URL[] {jar}, getPlatformClassLoader());
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
      boolean hostFirst =
          name.startsWith("io.tidemark.") || name.startsWith("org.apache.flink.api.");
      try {
        return hostFirst ? HOST.loadClass(name) : super.loadClass(name, resolve);
      } catch (ClassNotFoundException e) {
        return hostFirst ? super.loadClass(name, resolve) : HOST.loadClass(name);
      }
    }
  }
}
