package io.tidemark.strategies;

import static io.tidemark.core.EventTime.NO_TIME;

/** The kernel in plain Java. */
final class ScalarKernel implements Kernel {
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
  public long depth(long[] times, int from, long ceiling) {
    long depth = 0;
    for (int k = 0; k < BLOCK; k += 4) {
      int i = from + k;
      depth |=
          (ceiling - times[i])
              | (ceiling - times[i + 1])
              | (ceiling - times[i + 2])
              | (ceiling - times[i + 3]);
    }
    return depth;
  }

  @Override
  public long below(long[] times, int from, long watermark) {
    long mask = 0;
    for (int k = BLOCK - 1; k >= 0; k--) {
      mask = 2 * mask + ((times[from + k] - watermark) >>> 63);
    }
    return mask;
  }

  @Override
  public int vectorBits() {
    return 0;
  }
}
