package io.tidemark.strategies.kernel;

import static io.tidemark.core.EventTime.NO_TIME;

import org.jspecify.annotations.Nullable;

/** The kernel in plain Java. */
final class ScalarKernel implements Kernel {
  @Override
  public long judge(long[] times, int from, long watermark, long ceiling) {
    long depth = 0;
    for (int k = 0; k < BLOCK; k++) {
      depth |= ceiling - times[from + k];
    }
    if (depth >= 0 && depth <= ceiling - watermark) {
      return 0;
    }
    return depth >>> FAR_BITS == 0 ? below(times, from, watermark) : -1;
  }

  @Override
  public Kernel far() {
    return this;
  }

  @Override
  public long judgeAtAnyDepth(long[] times, int from, long watermark, long ceiling) {
    long mask = 0;
    for (int k = 0; k < BLOCK; k++) {
      long time = times[from + k];
      if (time > ceiling) {
        return -1;
      } else if (time < watermark && time != NO_TIME) {
        mask |= 1L << k;
      }
    }
    return mask;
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
  public long depths(long[] times, int from, int to, long front) {
    // C2 vectorises this, but on JDK 17 folds the vector to a long in every iteration. With four
    // stretches at once, it does so a quarter as often.
    int quarter = (to - from) / 4;
    long depths = 0;
    for (int i = from; i < to - 3 * quarter; i++) {
      long first = (front - times[i]) | (front - times[i + quarter]);
      long second = (front - times[i + 2 * quarter]) | (front - times[i + 3 * quarter]);
      depths |= first | second;
    }
    return depths;
  }

  @Override
  public long gaps(long[] times, int from, int to) {
    long gaps = times[to - 1] - times[to - 2];
    for (int i = from; i < to - 1; i += 2) {
      gaps |= (times[i] - times[i - 1]) | (times[i + 1] - times[i]);
    }
    return gaps;
  }

  @Override
  public @Nullable RunningMax runningMax() {
    return null;
  }

  @Override
  public int vectorBits() {
    return 0;
  }
}
