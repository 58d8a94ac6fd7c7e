package io.tidemark.strategies.exact;

import static io.tidemark.strategies.exact.FastPaths.REFUSED;
import static io.tidemark.strategies.kernel.Kernel.CHUNK;

import io.tidemark.core.BatchResult;
import io.tidemark.strategies.kernel.Backoff;
import io.tidemark.strategies.kernel.Branchless;
import io.tidemark.strategies.kernel.RunningMax;

/** Judges a chunk by its running maximum, and follows W's steps only where they decide. */
final class Sweep {
  /*
   * A suspect lies more than the bound below the running maximum. It is surely late if it lies
   * minAdvance lower still, and otherwise it is in the band, where W itself is needed. The maxima
   * move W just as the records do, so its steps are taken on them, from the last jump.
   */

  // A suspect costs about as much as sweeping this many records.
  private static final int SUSPECT_COST = 12;

  private final RunningMax runningMax;
  private final long quickSpan;
  private final long maxLateness;
  private final long minAdvance;
  private final long[] suspects = new long[CHUNK / Long.SIZE];
  private final long[] surelyLate = new long[CHUNK / Long.SIZE];
  private final Backoff backoff = new Backoff();
  private int effort;

  Sweep(RunningMax runningMax, long maxLateness, long minAdvance) {
    this.runningMax = runningMax;
    this.quickSpan = runningMax.quickSpan();
    this.maxLateness = maxLateness;
    this.minAdvance = minAdvance;
  }

  /** Returns whether a chunk that ends with this time is likely to be swept faster than chained. */
  boolean isQuick(long lastTime, long ceiling) {
    // A late record lies further below the maximum than the bound.
    return maxLateness < quickSpan && (lastTime <= ceiling || lastTime - ceiling < quickSpan);
  }

  /** Does what {@link Chain#judge} does, but also refuses a chunk that the chain suits better. */
  long judge(
      long[] times, int from, int to, long ceiling, long limit, int first, BatchResult result) {
    if (!backoff.isDue()) {
      return REFUSED;
    }
    effort = 0;
    long raised = sweep(times, from, to, ceiling, limit, first, result);
    backoff.note(raised != REFUSED && effort < (to - from) / 2);
    return raised;
  }

  private long sweep(
      long[] times, int from, int to, long ceiling, long limit, int first, BatchResult result) {
    int count = to - from;
    int masks = (count + Long.SIZE - 1) / Long.SIZE;
    long seed = ceiling - minAdvance;
    long span = maxLateness + minAdvance;
    long[] maxima = result.workspace(RunningMax.WORKSPACE);
    long max =
        runningMax.scan(times, from, to, seed, maxLateness, minAdvance != 0, maxima, suspects);
    if (max > limit) {
      return REFUSED;
    } else if (minAdvance == 0) {
      mark(suspects, masks, first, result);
      return max;
    }
    int suspected = bitCount(suspects, masks);
    if (suspected * SUSPECT_COST > count) {
      runningMax.rescan(times, from, to, span, maxima, surelyLate);
      if ((suspected - bitCount(surelyLate, masks)) * SUSPECT_COST > count) {
        return REFUSED;
      }
      mark(surelyLate, masks, first, result);
      for (int mask = 0; mask < masks; mask++) {
        suspects[mask] &= ~surelyLate[mask];
      }
    }
    int settled = 0;
    for (int mask = 0; suspected != 0 && mask < masks; mask++) {
      for (long bits = suspects[mask]; bits != 0; bits &= bits - 1) {
        int i = mask * Long.SIZE + Long.numberOfTrailingZeros(bits);
        long time = times[from + i];
        if (time < maxima[i] - span) {
          result.markLate(first + i);
        } else {
          ceiling = ceilingAfter(maxima, settled, i, ceiling);
          settled = i;
          result.markLate(first + i, (time + span - ceiling) >>> 63);
        }
      }
    }
    return ceilingAfter(maxima, settled, count, ceiling);
  }

  /** Takes W's steps on {@code maxima[from..to)}, and returns the ceiling after them. */
  private long ceilingAfter(long[] maxima, int from, int to, long ceiling) {
    long minAdvance = this.minAdvance;
    int i = Math.max(from, to - 1);
    while (i > from && maxima[i] <= maxima[i - 1] + minAdvance) {
      i--;
    }
    effort += to - i + SUSPECT_COST;
    for (; i < to; i++) {
      ceiling = Branchless.step(ceiling, maxima[i], minAdvance);
    }
    return ceiling;
  }

  private static void mark(long[] bits, int masks, int first, BatchResult result) {
    for (int mask = 0; mask < masks; mask++) {
      result.markLate(first + mask * Long.SIZE, bits[mask]);
    }
  }

  private static int bitCount(long[] bits, int masks) {
    int count = 0;
    for (int mask = 0; mask < masks; mask++) {
      count += Long.bitCount(bits[mask]);
    }
    return count;
  }
}
