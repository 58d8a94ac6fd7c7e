package io.tidemark.jmh.subject;

import io.tidemark.strategies.plugin.Plugin;
import io.tidemark.strategies.plugin.Plugins;
import java.net.URI;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The plug-ins that a benchmark's JVM can time: those of the jars that {@code bench} hands it, and
 * those on its class path. Safe from any thread.
 */
public final class ForkPlugins {
  private static final String PROPERTY = "tidemark.plugins";

  private static @Nullable Plugins handed;
  private static @Nullable Plugins onClassPath;

  private ForkPlugins() {}

  /** Returns the JVM option that hands a fork the jars of these plug-ins. */
  public static String jvmOption(Plugins plugins) {
    // As URIs, which survive any locale and any character in a path.
    return plugins.jars().stream()
        .map(jar -> jar.path().toAbsolutePath().toUri().toASCIIString().replace(",", "%2C"))
        .collect(Collectors.joining(",", "-D" + PROPERTY + "=", ""));
  }

  /** Loaded once, so that the code that is checked and warmed up is the code that is timed. */
  static synchronized Plugin require(String name) {
    if (handed == null) {
      handed = Plugins.load(handedJars());
    }
    Optional<Plugin> found = handed.find(name);
    if (found.isPresent()) {
      return found.get();
    }
    if (onClassPath == null) {
      onClassPath = Plugins.visibleTo(ForkPlugins.class.getClassLoader());
    }
    return onClassPath.require(name);
  }

  private static List<Path> handedJars() {
    return Arrays.stream(System.getProperty(PROPERTY, "").split(","))
        .filter(uri -> !uri.isEmpty())
        .map(uri -> Path.of(URI.create(uri)))
        .toList();
  }
}
