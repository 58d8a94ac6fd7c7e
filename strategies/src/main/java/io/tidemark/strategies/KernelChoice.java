package io.tidemark.strategies;

import org.jspecify.annotations.Nullable;

/**
 * Which loops scan a batch. Every kernel gives the same answers. The vector kernel needs the JVM
 * option {@code --add-modules jdk.incubator.vector}. Safe from any thread.
 */
public enum KernelChoice {
  /** The vector kernel if this JVM can run it well, and otherwise the scalar one. */
  AUTO,
  /** The vector kernel. Without its module, creating a strategy throws IllegalStateException. */
  VECTOR,
  /** Plain Java loops. */
  SCALAR;

  /** Overrides the vector width, so that tests can run one that the machine only emulates. */
  static final String WIDTH_PROPERTY = "tidemark.test.vectorBits";

  private static final Kernel SCALAR_KERNEL = new ScalarKernel();
  private static final @Nullable Kernel VECTOR_KERNEL = loadVectorKernel();

  // Narrower vectors gain nothing over the scalar loops, and some JVMs emulate them slowly.
  private static final int LEAST_USEFUL_VECTOR_BITS = 128;

  /** Returns whether this choice can be used in this JVM. */
  public boolean isAvailable() {
    return this != VECTOR || VECTOR_KERNEL != null;
  }

  /**
   * Returns the width of the vectors that this choice uses in this JVM, or 0 for scalar code.
   *
   * @throws IllegalStateException if the choice is not available
   */
  public int vectorBits() {
    return resolve().vectorBits();
  }

  Kernel resolve() {
    Kernel vector = VECTOR_KERNEL;
    return switch (this) {
      case SCALAR -> SCALAR_KERNEL;
      case AUTO ->
          vector != null && vector.vectorBits() >= LEAST_USEFUL_VECTOR_BITS
              ? vector
              : SCALAR_KERNEL;
      case VECTOR -> {
        if (vector == null) {
          throw new IllegalStateException(
              "the vector kernel needs the JVM option --add-modules jdk.incubator.vector");
        }
        yield vector;
      }
    };
  }

  private static @Nullable Kernel loadVectorKernel() {
    Module vectorApi = ModuleLayer.boot().findModule("jdk.incubator.vector").orElse(null);
    if (vectorApi == null) {
      return null;
    }
    KernelChoice.class.getModule().addReads(vectorApi); // module-info says why it does not.
    try {
      return Class.forName(KernelChoice.class.getPackageName() + ".VectorKernel")
          .asSubclass(Kernel.class)
          .getDeclaredConstructor()
          .newInstance();
    } catch (ReflectiveOperationException | LinkageError e) {
      // An incubating API may change in any JDK, and that must not take the library down.
      System.getLogger(KernelChoice.class.getName())
          .log(System.Logger.Level.WARNING, "the vector kernel did not load; using scalar code", e);
      return null;
    }
  }
}
