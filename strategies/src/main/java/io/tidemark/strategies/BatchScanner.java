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
  private static final int BLOCK = Kernel.BLOCK;
  private static final int SUSPECTS = 64;
  private final WatermarkManager manager;
  private final Kernel kernel;
  private final long[] suspect = new long[2 * SUSPECTS];
  private int suspects;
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
    settle(times, from, result);
  }

  int scan(
      long[] times,
      int from,
      int to,
      long watermark,
      long ceiling,
      int offset,
      BatchResult result) {
    long span = ceiling - watermark;
    boolean blockwise = span >>> 62 == 0 && ceiling > -(1L << 62);
    int i = from;
    while (i < to) {
      if (blockwise) {
        int count = suspects;
        while (i <= to - BLOCK && times[i + BLOCK - 1] <= ceiling && count < SUSPECTS) {
          long depth = kernel.depth(times, i, ceiling);
          if (depth >>> 62 != 0) {
            break;
          }
          suspect[2 * count] = i;
          suspect[2 * count + 1] = watermark;
          count += (int) ((span - depth) >>> 63);
          i += BLOCK;
        }
        suspects = count;
        if (count == SUSPECTS) {
          settle(times, offset, result);
          continue;
        }
      }
      for (int left = Math.min(to - i, BLOCK); left > 0; left--, i++) {
        long time = times[i];
        if (time > ceiling) {
          return i;
        }
        if (time < watermark && time != NO_TIME) {
          result.markLate(i - offset);
        }
      }
    }
    return to;
  }

  void settle(long[] times, int offset, BatchResult result) {
    for (int k = 0; k < suspects; k++) {
      int i = (int) suspect[2 * k];
      result.markLate(i - offset, kernel.below(times, i, suspect[2 * k + 1]));
    }
    suspects = 0;
  }

  void countFuture() {
    future++;
  }

  /** Adds the batch's counts to the manager's, and completes the result. */
  void end(int updates, int advances, BatchResult result) {
    manager.countLate(result.lateCount());
    manager.countFuture(future);
    result.end(updates, advances, future);
  }
}
