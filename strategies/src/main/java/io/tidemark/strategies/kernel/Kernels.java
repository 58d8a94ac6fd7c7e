package io.tidemark.strategies.kernel;

import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** The kernels that this JVM can run. Safe from any thread. */
public final class Kernels {
  /** Plain Java loops. */
  public static final Kernel SCALAR = new ScalarKernel();

  /**
   * Until C2 has compiled it, vector code is hundreds of times slower than scalar code. Over this
   * many records, scalar code has gained more on {@code per-record} than that will cost.
   */
  public static final long SCALAR_RECORDS = 1L << 29;

  // Narrower vectors gain nothing over the scalar loops, and some JVMs emulate them slowly.
  private static final int LEAST_USEFUL_VECTOR_BITS = 128;

  // For the whole JVM, since all strategies share the compiled code.
  private static final AtomicLong judged = new AtomicLong();

  private Kernels() {}

  /** Returns the vector kernel, or null without the module {@code jdk.incubator.vector}. */
  public static @Nullable Kernel vector() {
    return Loaded.VECTOR;
  }

  /** Returns the kernel that is fastest once it is compiled. */
  public static Kernel best() {
    Kernel vector = vector();
    return vector != null && vector.vectorBits() >= LEAST_USEFUL_VECTOR_BITS ? vector : SCALAR;
  }

  /** Counts records that scalar code has judged where vectors could have. */
  public static void countScalar(int records) {
    judged.addAndGet(records);
  }

  /** Returns whether so many have been counted that {@link #best} is worth compiling. */
  public static boolean bestIsDue() {
    return judged.get() >= SCALAR_RECORDS;
  }

  // A class apart, since loading the Vector API takes longer than judging millions of records.
  private static final class Loaded {
    static final @Nullable Kernel VECTOR = load();

    private static @Nullable Kernel load() {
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
            .log(
                System.Logger.Level.WARNING,
                "the vector kernel did not load; using scalar code",
                e);
        return null;
      }
    }
  }
}
