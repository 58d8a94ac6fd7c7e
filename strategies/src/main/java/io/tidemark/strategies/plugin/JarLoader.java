package io.tidemark.strategies.plugin;

import java.net.URL;
import java.net.URLClassLoader;

/**
 * Loads one plug-in jar. Tidemark's classes and Flink's API are always the running ones, or a jar
 * that bundles them would implement another {@code StrategyProvider} or {@code WatermarkStrategy}.
 * Any other class is the jar's own if it has one, so that its libraries need not be the versions
 * that Tidemark uses. Resources are only the jar's.
 */
final class JarLoader extends URLClassLoader {
  private static final ClassLoader HOST = JarLoader.class.getClassLoader();

  static {
    registerAsParallelCapable();
  }

  JarLoader(URL jar) {
    super(new URL[] {jar}, getPlatformClassLoader());
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    boolean hostFirst = name.startsWith("io.tidemark.") || name.startsWith("org.apache.flink.api.");
    try {
      return hostFirst ? HOST.loadClass(name) : super.loadClass(name, resolve);
    } catch (ClassNotFoundException e) {
      return hostFirst ? super.loadClass(name, resolve) : HOST.loadClass(name);
    }
  }
}
