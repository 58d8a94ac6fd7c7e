package io.tidemark.strategies;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.core.BatchResult;

/** The kernel in plain Java. */
final class ScalarKernel implements Kernel {
  @Override
  public long max(long[] times, int from, int to) {
    long max = NO_TIME;
    for (int i = from; i < to; i++) {
      max = Math.max(max, times[i]);
    }
    return max;
  }

  @Override
  public int scan(
      long[] times,
      int from,
      int to,
      long watermark,
      long ceiling,
      boolean oftenLate,
      int offset,
      BatchResult result) {
    return scanEach(times, from, to, watermark, ceiling, offset, result);
  }

  /** {@link Kernel#scan}, a record at a time and for any values. */
  static int scanEach(
      long[] times,
      int from,
      int to,
      long watermark,
      long ceiling,
      int offset,
      BatchResult result) {
    for (int i = from; i < to; i++) {
      long time = times[i];
      if (time > ceiling) {
        return i;
      }
      if (time < watermark && time != NO_TIME) {
        result.markLate(i - offset);
      }
    }
    return to;
  }

  @Override
  public int vectorBits() {
    return 0;
  }
}
