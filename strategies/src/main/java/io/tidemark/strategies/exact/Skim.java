package io.tidemark.strategies.exact;

import static io.tidemark.strategies.exact.FastPaths.REFUSED;

import io.tidemark.strategies.kernel.Backoff;
import io.tidemark.strategies.kernel.Branchless;
import io.tidemark.strategies.kernel.Kernel;
import io.tidemark.strategies.kernel.ScalarKernel;

/** Passes over the records of a chunk that can cheaply be shown to be on time. */
final class Skim {
  /*
   * Records that all lie within the bound below one front cannot be late, and nor can records in
   * order. Either test is one subtraction and one OR a record, and neither says where W went. So
   * the skim ends at a jump near the chunk's end: that record moves W wherever it was.
   */

  // The records at the end among which a jump is sought, and that are left to the chain.
  private static final int TAIL = 40;
  private static final int LOOK_AHEAD = 8;
  private static final int LEAST_STRETCH = 64;
  private static final int ORDER_SAMPLE = 32;

  private final Kernel kernel;
  private final long maxLateness;
  private final long minAdvance;
  private final Backoff backoff = new Backoff();

  Skim(Kernel kernel, long maxLateness, long minAdvance) {
    this.kernel = kernel;
    this.maxLateness = maxLateness;
    this.minAdvance = minAdvance;
  }

  /**
   * Returns the index of a jump before which every record is on time and at most {@code limit}, or
   * {@code from} if it finds none. The chunk must hold the tail and the sample of its order.
   */
  int toJump(long[] times, int from, int to, long ceiling, long limit) {
    if (!backoff.isDue()) {
      return from;
    }
    int tail = to - TAIL;
    long front = frontOfOnTime(times, from, tail, ceiling - minAdvance);
    int jump = front == REFUSED ? -1 : firstJump(times, tail, to, front, limit);
    backoff.note(jump >= 0);
    return jump >= 0 ? jump : from;
  }

  /** Returns a time that no record up to {@code to} exceeds, if all of them are surely on time. */
  private long frontOfOnTime(long[] times, int from, int to, long front) {
    // An OR of depths can be twice the greatest of them, and the stream's speed varies.
    double fitting = 0.4 * maxLateness / (guessFront(times, to) - front) * (to - from);
    if (fitting >= LEAST_STRETCH) {
      int stretch = (int) Math.min(fitting, to - from) & -16;
      for (int start = from, end; start < to; start = end) {
        end = to - start < stretch + LEAST_STRETCH / 2 ? to : start + stretch;
        front = Math.max(front, guessFront(times, end));
        if (Long.compareUnsigned(kernel.depths(times, start, end, front), maxLateness) > 0) {
          return REFUSED;
        }
      }
      return front;
    }
    return times[from] >= front - maxLateness && isInOrder(times, from, to)
        ? Math.max(front, times[to - 1])
        : REFUSED;
  }

  private int firstJump(long[] times, int from, int to, long front, long limit) {
    for (int i = from; i < to && front <= limit && times[i] >= front - maxLateness; i++) {
      if (times[i] > front + minAdvance) {
        return i;
      }
      front = Branchless.later(front, times[i]);
    }
    return -1;
  }

  /** Guesses a time that no record before {@code end} exceeds, and that the stream soon passes. */
  private static long guessFront(long[] times, int end) {
    return Math.max(times[end + LOOK_AHEAD - 1], times[end + LOOK_AHEAD]);
  }

  private boolean isInOrder(long[] times, int from, int to) {
    // Most disorder shows at once. A chunk of gaps below 2^52 can wrap only once, and then it ends
    // below its start.
    return ScalarKernel.gapsOfEach(times, from + 1, from + ORDER_SAMPLE) >= 0
        && kernel.gaps(times, from + 1, to) >>> 52 == 0
        && times[from] <= times[to - 1];
  }
}
