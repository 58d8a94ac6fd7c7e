package io.tidemark.jmh.internal;

import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.util.Enumeration;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Loads a second copy of the class path. The JIT profiles and compiles each copy by itself. Not
 * only the library is copied, since a plug-in on the class path must link to the copy too.
 */
public class CopyingClassLoader extends ClassLoader {
  private static final ClassLoader ORIGINALS = CopyingClassLoader.class.getClassLoader();

  private final Predicate<String> shared;

  /** {@code shared} picks, by name, the classes through which the caller and the copy talk. */
  public CopyingClassLoader(Predicate<String> shared) {
    super(getPlatformClassLoader());
    this.shared = shared;
  }

  /** Returns the code that the copy of a class gets. */
  protected byte[] rewrite(String name, byte[] code) {
    return code;
  }

  @Override
  protected final Class<?> findClass(String name) throws ClassNotFoundException {
    if (shared.test(name)) {
      return ORIGINALS.loadClass(name);
    }
    try (InputStream original = ORIGINALS.getResourceAsStream(name.replace('.', '/') + ".class")) {
      if (original == null) {
        throw new ClassNotFoundException(name);
      }
      byte[] code = rewrite(name, original.readAllBytes());
      return defineClass(name, code, 0, code.length);
    } catch (IOException e) {
      throw new ClassNotFoundException(name, e);
    }
  }

  @Override
  protected final @Nullable URL findResource(String name) {
    return ORIGINALS.getResource(name);
  }

  @Override
  protected final Enumeration<URL> findResources(String name) throws IOException {
    return ORIGINALS.getResources(name);
  }
}
