package io.tidemark.jmh.paired;

import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.function.LongSupplier;

/**
 * Runs entrants until the JIT has done with them. A fixed time would not do: how long the compiler
 * needs depends on how many copies wait for it, and on the machine.
 */
final class Warming {
  private static final long MILLIS = 1_000_000;
  private static final long WINDOW_NANOS = 100 * MILLIS;
  private static final long MOST_NANOS = 30_000 * MILLIS;

  // C2 takes a method without a loop after 5,000 calls.
  private static final long LEAST_OPERATIONS = 6_000;

  /** How long an entrant that seems cold may run without giving the compiler any work. */
  private static final long PATIENCE_NANOS = 1_000 * MILLIS;

  private final LongSupplier nanoClock;
  private final LongSupplier otherThreadsNanos;

  Warming(LongSupplier nanoClock, LongSupplier otherThreadsNanos) {
    this.nanoClock = nanoClock;
    this.otherThreadsNanos = otherThreadsNanos;
  }

  /** Goes by the other threads' CPU time, since the JIT's own counter omits a running compile. */
  static Warming ofThisJvm() {
    var process = (OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();
    var threads = ManagementFactory.getThreadMXBean();
    return new Warming(
        System::nanoTime, () -> process.getProcessCpuTime() - threads.getCurrentThreadCpuTime());
  }

  /**
   * Returns when the compiler rests and no entrant seems cold. One seems so while it has done few
   * operations, or allocates, as vector code does until C2 has compiled it. One that stays so is
   * timed as it is.
   */
  void untilCompiled(List<Turns> all) throws Exception {
    long start = nanoClock.getAsLong();
    long lastCompiling = start;
    long[] operations = new long[all.size()];
    boolean[] cold = new boolean[all.size()];
    boolean compiling = true;
    for (long now = start; now - start < MOST_NANOS; ) {
      long windowStart = now;
      long othersBefore = otherThreadsNanos.getAsLong();
      all.forEach(Turns::reset);
      do {
        for (int i = 0; i < cold.length; i++) {
          if (compiling || cold[i]) {
            all.get(i).take();
          }
        }
        now = nanoClock.getAsLong();
      } while (now - windowStart < WINDOW_NANOS);

      boolean anyCold = false;
      for (int i = 0; i < cold.length; i++) {
        Turns turns = all.get(i);
        if (turns.operations() > 0) {
          operations[i] += turns.operations();
          cold[i] = operations[i] < LEAST_OPERATIONS || turns.allocates();
        }
        anyCold |= cold[i];
      }
      compiling = otherThreadsNanos.getAsLong() - othersBefore > (now - windowStart) / 4;
      if (compiling) {
        lastCompiling = now;
      } else if (!anyCold || now - lastCompiling > PATIENCE_NANOS) {
        return;
      }
    }
  }
}
