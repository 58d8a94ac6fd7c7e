package io.tidemark.strategies;

import static io.tidemark.core.EventTime.NO_TIME;

/** The kernel in plain Java. Like the vector kernel, it has no branch on a single record. */
final class ScalarKernel implements Kernel {
  @Override
  public long judge(long[] times, int from, long watermark, long ceiling) {
    long depth = 0;
    for (int k = 0; k < BLOCK; k++) {
      depth |= ceiling - times[from + k];
    }
    if (depth >>> 32 != 0) {
      return -1;
    }
    return depth <= ceiling - watermark ? 0 : below(times, from, watermark);
  }

  private static long below(long[] times, int from, long watermark) {
    long mask = 0;
    for (int k = BLOCK - 1; k >= 0; k--) {
      mask = 2 * mask + ((times[from + k] - watermark) >>> 63);
    }
    return mask;
  }

  @Override
  public long max(long[] times, int from, int to) {
    return maxOfEach(times, from, to);
  }

  static long maxOfEach(long[] times, int from, int to) {
    long max = NO_TIME;
    for (int i = from; i < to; i++) {
      max = Math.max(max, times[i]);
    }
    return max;
  }

  @Override
  public int vectorBits() {
    return 0;
  }
}
