package io.tidemark.jmh.internal;

import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongSupplier;

/**
 * Runs cells until the JIT has done with them. A fixed time would not do: how long the compiler
 * needs depends on how many copies wait for it, and on the machine.
 */
public final class WarmUp {
  private static final long MILLIS = 1_000_000;
  private static final long WINDOW_NANOS = 100 * MILLIS;
  private static final long MOST_NANOS = 30_000 * MILLIS;

  // C2 takes a method without a loop after 5,000 calls.
  private static final long LEAST_OPERATIONS = 6_000;

  /** How long a cell that seems cold may run without giving the compiler any work. */
  private static final long PATIENCE_NANOS = 1_000 * MILLIS;

  /** The same for one that allocates. Cold vector code can need seconds for its 5,000 calls. */
  private static final long LONG_PATIENCE_NANOS = 10_000 * MILLIS;

  private final LongSupplier nanoClock;
  private final LongSupplier otherThreadsNanos;

  WarmUp(LongSupplier nanoClock, LongSupplier otherThreadsNanos) {
    this.nanoClock = nanoClock;
    this.otherThreadsNanos = otherThreadsNanos;
  }

  /**
   * Goes by the other threads' CPU time, since the JIT's own counter omits a running compile. That
   * is set against this thread's own time: on a busy machine a working compiler would else seem
   * idle.
   */
  public static WarmUp ofThisJvm() {
    var process = (OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();
    var threads = ManagementFactory.getThreadMXBean();
    return new WarmUp(
        new OwnClock(), () -> process.getProcessCpuTime() - threads.getCurrentThreadCpuTime());
  }

  /**
   * Returns true when the compiler rests and no cell seems cold, and false if it gives up. Only
   * operations since the compiler last worked count, because a JIT with a queue raises its
   * thresholds.
   */
  public boolean untilCompiled(List<Turns> all) throws Exception {
    long start = nanoClock.getAsLong();
    long lastCompiling = start;
    long[] operations = new long[all.size()];
    boolean[] cold = new boolean[all.size()];
    Arrays.fill(cold, true);
    boolean anyCold = true;
    for (long now = start; anyCold && now - start < MOST_NANOS; ) {
      long windowStart = now;
      long othersBefore = otherThreadsNanos.getAsLong();
      all.forEach(Turns::reset);
      do {
        for (int i = 0; i < cold.length; i++) {
          if (cold[i]) {
            all.get(i).take();
          }
        }
        now = nanoClock.getAsLong();
      } while (now - windowStart < WINDOW_NANOS);

      if (otherThreadsNanos.getAsLong() - othersBefore > (now - windowStart) / 4) {
        lastCompiling = now;
        Arrays.fill(operations, 0);
        Arrays.fill(cold, true);
        continue;
      }
      anyCold = false;
      for (int i = 0; i < cold.length; i++) {
        if (cold[i]) {
          operations[i] += all.get(i).operations();
          cold[i] = seemsCold(operations[i], all.get(i).allocates(), now - lastCompiling);
          anyCold |= cold[i];
        }
      }
    }
    return !anyCold;
  }

  /** Vector code allocates until C2 has compiled it. A cell that goes on is timed as it is. */
  private static boolean seemsCold(long operations, boolean allocates, long restNanos) {
    boolean few = operations < LEAST_OPERATIONS;
    if (few && allocates) {
      return restNanos <= LONG_PATIENCE_NANOS;
    }
    return (few || allocates) && restNanos <= PATIENCE_NANOS;
  }
}
