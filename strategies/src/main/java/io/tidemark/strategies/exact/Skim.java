package io.tidemark.strategies.exact;

import static io.tidemark.strategies.kernel.Kernel.BLOCK;
import static io.tidemark.strategies.kernel.Kernels.SCALAR;

import io.tidemark.strategies.kernel.Branchless;
import io.tidemark.strategies.kernel.Kernel;

/** Passes over the records of a chunk that can cheaply be shown to be on time. */
final class Skim {
  /*
   * Records that all lie within the bound below one front cannot be late, and nor can records in
   * order. Either test is one subtraction and one OR a record, and neither says where W went. So
   * the skim ends at the chunk's last jump: that record moves W wherever it was.
   */

  private static final int LOOK_BACK = 48;
  private static final int LEAST_STRETCH = 48;

  private final long maxLateness;
  private final long minAdvance;
  private final long leastJump;

  // An OR of depths is within the bound if each is below this power of two.
  private final long safeDepth;

  Skim(long maxLateness, long minAdvance) {
    this.maxLateness = maxLateness;
    this.minAdvance = minAdvance;
    this.leastJump = minAdvance + 1;
    this.safeDepth = Long.highestOneBit(maxLateness + 1);
  }

  /**
   * Returns the index of a jump up to which every record is on time and at most {@code limit}, or
   * {@code from} if it finds none.
   */
  int toJump(Kernel kernel, long[] times, int from, int to, long ceiling, long limit) {
    int jump = lastLikelyJump(times, Math.max(from + BLOCK, to - LOOK_BACK), to);
    return jump >= 0
            && times[jump] > ceiling
            && times[jump] <= limit
            && areOnTime(kernel, times, from, jump, ceiling - minAdvance, times[jump] - leastJump)
        ? jump
        : from;
  }

  /** Returns the last record that jumps over the four before it, or -1. */
  private int lastLikelyJump(long[] times, int from, int to) {
    for (int i = to - 1; i > from; i--) {
      long top = times[i] - leastJump;
      if (times[i - 1] <= top
          && ((top - times[i - 2]) | (top - times[i - 3]) | (top - times[i - 4])) >= 0) {
        return i;
      }
    }
    return -1;
  }

  /** Returns true only if the records are on time, and none is above {@code top}. */
  private boolean areOnTime(Kernel kernel, long[] times, int from, int to, long front, long top) {
    // The fronts are guesses, and the stream's speed varies.
    long fitting = safeDepth - safeDepth / 4;
    int count = to - from;
    int stretch =
        top - front <= fitting ? count : (int) (count * (fitting / (double) (top - front)));
    if (stretch < Math.min(LEAST_STRETCH, count)) {
      // A chunk of gaps below 2^52 can wrap only once, and then it ends below its start.
      return times[from] >= front - maxLateness
          && times[from] <= times[to - 1]
          && gaps(kernel, times, from + 1, to) >>> 52 == 0;
    }
    for (int start = from, end; start < to; start = end) {
      end = Math.min(to, start + stretch);
      long guess = end == to ? top : times[end] + safeDepth / 16;
      front = guess > top ? top : Branchless.later(front, guess);
      long depths = depths(kernel, times, Math.min(start, to - BLOCK), end, front);
      if (depths < 0 || depths > maxLateness) {
        return false;
      }
    }
    return true;
  }

  // Each kernel has a call of its own. C2 would take the scalar one's calls for a sign that the
  // vector one is hot, inline that before it has a profile, and box its vectors for good.

  private static long depths(Kernel kernel, long[] times, int from, int to, long front) {
    return kernel == SCALAR
        ? SCALAR.depths(times, from, to, front)
        : kernel.depths(times, from, to, front);
  }

  private static long gaps(Kernel kernel, long[] times, int from, int to) {
    return kernel == SCALAR ? SCALAR.gaps(times, from, to) : kernel.gaps(times, from, to);
  }
}
