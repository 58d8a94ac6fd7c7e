package io.tidemark.strategies;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.core.BatchResult;
import io.tidemark.core.WatermarkManager;
import java.util.Objects;

/**
 * One strategy's use of the kernel, and the bookkeeping around a batch that all strategies share.
 * It learns from recent batches whether late records are common, and tells the kernel.
 */
final class BatchScanner {
  // Above about one late record in this many, branching on them costs more than masking them.
  private static final int OFTEN_LATE_ONE_IN = 256;
  private static final int RECORDS_PER_ESTIMATE = 4096;

  private final WatermarkManager manager;
  private final Kernel kernel;
  private boolean oftenLate;
  private long recentRecords;
  private long recentLate;
  private int future;

  BatchScanner(WatermarkManager manager, StrategySettings settings) {
    this.manager = manager;
    this.kernel = settings.kernel();
  }

  void begin(long[] times, int offset, int length, BatchResult result) {
    Objects.checkFromIndexSize(offset, length, times.length);
    result.begin(length);
    future = 0;
  }

  /** Returns the greatest time that is not future, or NO_TIME, and counts the future ones. */
  long max(long[] times, int from, int to, long futureLimit) {
    long max = kernel.max(times, from, to);
    if (max <= futureLimit) {
      return max;
    }
    max = NO_TIME;
    for (int i = from; i < to; i++) {
      if (times[i] > futureLimit) {
        countFuture();
      } else {
        max = Math.max(max, times[i]);
      }
    }
    return max;
  }

  /** Judges a whole batch, whose {@link #max} is known, against the manager's W as it is now. */
  void judgeAll(long[] times, int from, int to, long max, long futureLimit, BatchResult result) {
    long watermark = manager.currentWatermark();
    if (watermark == NO_TIME) {
      return;
    }
    // Only future records lie above this ceiling, and they are stepped over.
    long ceiling = Math.min(Math.max(max, watermark), futureLimit);
    int i = scan(times, from, to, watermark, ceiling, from, result);
    while (i < to) {
      i = scan(times, i + 1, to, watermark, ceiling, from, result);
    }
  }

  /** See {@link Kernel#scan}. */
  int scan(
      long[] times,
      int from,
      int to,
      long watermark,
      long ceiling,
      int offset,
      BatchResult result) {
    return kernel.scan(times, from, to, watermark, ceiling, oftenLate, offset, result);
  }

  void countFuture() {
    future++;
  }

  /** Adds the batch's counts to the manager's, and completes the result. */
  void end(int updates, int advances, BatchResult result) {
    manager.countLate(result.lateCount());
    manager.countFuture(future);
    result.end(updates, advances, future);
    recentLate += result.lateCount();
    recentRecords += result.size();
    if (recentRecords >= RECORDS_PER_ESTIMATE) {
      oftenLate = recentLate * OFTEN_LATE_ONE_IN > recentRecords;
      recentLate = 0;
      recentRecords = 0;
    }
  }
}
