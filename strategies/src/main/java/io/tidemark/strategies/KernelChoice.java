package io.tidemark.strategies;

import io.tidemark.strategies.kernel.Kernel;
import io.tidemark.strategies.kernel.Kernels;

/**
 * Which loops scan a batch. Every kernel gives the same answers. The vector kernel needs the JVM
 * option {@code --add-modules jdk.incubator.vector}. Safe from any thread.
 */
public enum KernelChoice {
  /**
   * The vector kernel if this JVM can run it well, and otherwise the scalar one. Compiling vector
   * code is dear, so {@code exact} first judges 537 million records a JVM with scalar code.
   */
  AUTO,
  /** The vector kernel. Without its module, creating a strategy throws IllegalStateException. */
  VECTOR,
  /** Plain Java loops. */
  SCALAR;

  /** Returns whether this choice can be used in this JVM. */
  public boolean isAvailable() {
    return this != VECTOR || Kernels.vector() != null;
  }

  /**
   * Returns the width of the vectors that this choice uses in this JVM, or 0 for scalar code.
   *
   * @throws IllegalStateException if the choice is not available
   */
  public int vectorBits() {
    return resolve().vectorBits();
  }

  /** Returns whether {@code exact} is still to change from scalar code to this choice's kernel. */
  public boolean isDeferred() {
    return this == AUTO && !Kernels.bestIsDue() && vectorBits() > 0;
  }

  Kernel resolve() {
    return switch (this) {
      case SCALAR -> Kernels.SCALAR;
      case AUTO -> Kernels.best();
      case VECTOR -> {
        Kernel vector = Kernels.vector();
        if (vector == null) {
          throw new IllegalStateException(
              "the vector kernel needs the JVM option --add-modules jdk.incubator.vector");
        }
        yield vector;
      }
    };
  }
}
