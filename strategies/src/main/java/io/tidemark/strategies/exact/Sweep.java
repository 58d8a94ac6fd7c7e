package io.tidemark.strategies.exact;

import static io.tidemark.core.EventTime.NO_TIME;
import static io.tidemark.strategies.kernel.RunningMax.MAXIMA;

import io.tidemark.core.BatchResult;
import io.tidemark.strategies.kernel.Branchless;
import io.tidemark.strategies.kernel.RunningMax;

/** Judges a chunk by its running maximum, and follows W's steps only where they decide. */
final class Sweep {
  /*
   * A suspect lies more than the bound below the running maximum. It is surely late if it lies
   * minAdvance lower still, and otherwise it is in the band, where W itself is needed. W there
   * follows from the few records since the last jump.
   *
   * This is the only path that uses the result's workspace.
   */

  static final long REFUSED = NO_TIME;

  // Without a jump this near its end, a chunk is better chained.
  private static final int LOOK_BACK = 96;

  private final RunningMax runningMax;
  private final long maxLateness;
  private final long minAdvance;
  private int stepsTaken;

  Sweep(RunningMax runningMax, long maxLateness, long minAdvance) {
    this.runningMax = runningMax;
    this.maxLateness = maxLateness;
    this.minAdvance = minAdvance;
  }

  /** Returns over how many records the last chunk needed W's steps. */
  int stepsTaken() {
    return stepsTaken;
  }

  /**
   * Marks the late records of {@code times[from..to)}, and returns the ceiling after them. Marks
   * none and returns {@link #REFUSED} if a time is above {@code limit}, or the chain suits better.
   *
   * @param from after {@link RunningMax#MARGIN} records that are judged
   * @param offset the index of the batch's first record
   */
  long judge(
      long[] times, int from, int to, long ceiling, long limit, int offset, BatchResult result) {
    long span = maxLateness + minAdvance;
    long[] maxima = result.workspace(RunningMax.WORKSPACE);
    int suspects =
        runningMax.scan(
            times, from, to, ceiling - minAdvance, maxLateness, minAdvance != 0, maxima);
    if (suspects < 0 || maxima[MAXIMA + to - from - 1] > limit) {
      return REFUSED;
    }
    stepsTaken = 0;
    int count = to - from;
    if (minAdvance != 0 && lastJump(maxima, count - LOOK_BACK, count) == count - LOOK_BACK) {
      return REFUSED;
    }
    for (int k = 0; k < suspects; k++) {
      int i = (int) maxima[RunningMax.FOUND + k];
      long time = times[from + i];
      if (minAdvance == 0
          || time < maxima[MAXIMA + i] - span
          || time < ceilingAt(maxima, i, ceiling) - span) {
        result.markLate(from + i - offset);
      }
    }
    return minAdvance == 0 ? maxima[MAXIMA + count - 1] : ceilingAt(maxima, count, ceiling);
  }

  /** Returns the ceiling before the record at {@code index}, from that before the chunk. */
  private long ceilingAt(long[] maxima, int index, long ceiling) {
    long minAdvance = this.minAdvance;
    int jump = lastJump(maxima, 0, index);
    stepsTaken += index - jump;
    // The steps before a jump do not matter, so they may start from a stale ceiling.
    for (int i = MAXIMA + jump; i < MAXIMA + index; i++) {
      ceiling = Branchless.step(ceiling, maxima[i], minAdvance);
    }
    return ceiling;
  }

  /** Returns the index of the last jump between these two, or {@code from} if there is none. */
  private int lastJump(long[] maxima, int from, int to) {
    int i = Math.max(from, to - 1);
    while (i > from && maxima[MAXIMA + i] <= maxima[MAXIMA + i - 1] + minAdvance) {
      i--;
    }
    return i;
  }
}
