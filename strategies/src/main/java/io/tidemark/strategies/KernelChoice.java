package io.tidemark.strategies;

import io.tidemark.strategies.kernel.Kernel;
import io.tidemark.strategies.kernel.Kernels;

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

  // Narrower vectors gain nothing over the scalar loops, and some JVMs emulate them slowly.
  private static final int LEAST_USEFUL_VECTOR_BITS = 128;

  /** Returns whether this choice can be used in this JVM. */
  public boolean isAvailable() {
    return this != VECTOR || Kernels.VECTOR != null;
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
    Kernel vector = Kernels.VECTOR;
    return switch (this) {
      case SCALAR -> Kernels.SCALAR;
      case AUTO ->
          vector != null && vector.vectorBits() >= LEAST_USEFUL_VECTOR_BITS
              ? vector
              : Kernels.SCALAR;
      case VECTOR -> {
        if (vector == null) {
          throw new IllegalStateException(
              "the vector kernel needs the JVM option --add-modules jdk.incubator.vector");
        }
        yield vector;
      }
    };
  }
}
