package io.tidemark.strategies.kernel;

import org.jspecify.annotations.Nullable;

/** The kernels that this JVM can run. Safe from any thread. */
public final class Kernels {
  /** Plain Java loops. */
  public static final Kernel SCALAR = new ScalarKernel();

  /** Null without the module {@code jdk.incubator.vector}. */
  public static final @Nullable Kernel VECTOR = loadVectorKernel();

  private Kernels() {}

  private static @Nullable Kernel loadVectorKernel() {
    Module vectorApi = ModuleLayer.boot().findModule("jdk.incubator.vector").orElse(null);
    if (vectorApi == null) {
      return null;
    }
    Kernels.class.getModule().addReads(vectorApi); // module-info says why it does not.
    try {
      return Class.forName(Kernels.class.getPackageName() + ".VectorKernel")
          .asSubclass(Kernel.class)
          .getDeclaredConstructor()
          .newInstance();
    } catch (ReflectiveOperationException | LinkageError e) {
      // An incubating API may change in any JDK, and that must not take the library down.
      System.getLogger(Kernels.class.getName())
          .log(System.Logger.Level.WARNING, "the vector kernel did not load; using scalar code", e);
      return null;
    }
  }
}
