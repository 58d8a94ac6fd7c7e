package io.tidemark.strategies;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.core.BatchResult;
import io.tidemark.core.BatchStrategy;
import io.tidemark.core.EventTime;
import io.tidemark.core.WatermarkManager;

/** {@code exact}: the reference's answers, from a local copy of W that is published once. */
final class ExactStrategy implements BatchStrategy {
  /*
   * A record moves W only if it lies above the ceiling W + minAdvance + maxLateness. Between two
   * such records W is constant, so the kernel can judge that whole stretch many records at a time.
   * Capping the ceiling at the future limit makes the kernel stop at future records too.
   *
   * Where stretches are short (minAdvance 0, a backfill) starting the kernel costs more than it
   * saves, so after a short one the next records are taken singly.
   *
   * With other writers on the manager, the batch is judged as if their advances came after it.
   * advanceTo then keeps whichever W is greater.
   */

  private static final int SHORT_STRETCH = 8;
  private static final int SINGLY_AFTER_SHORT = 64;

  private final WatermarkManager manager;
  private final BatchScanner scanner;
  private final long maxLateness;
  private final long minAdvance;

  ExactStrategy(WatermarkManager manager, StrategySettings settings) {
    this.manager = manager;
    this.scanner = new BatchScanner(manager, settings);
    this.maxLateness = manager.config().maxLateness().toMillis();
    this.minAdvance = manager.config().minAdvance().toMillis();
  }

  @Override
  public void process(long[] times, int offset, int length, BatchResult result) {
    scanner.begin(times, offset, length, result);
    long futureLimit = manager.futureLimit(manager.guardClock());
    long found = manager.currentWatermark();
    long watermark = found;
    long ceiling = found == NO_TIME ? NO_TIME : ceiling(found, futureLimit);
    int end = offset + length;
    int i = offset;
    while (i < end) {
      int stop = scanner.scan(times, i, end, watermark, ceiling, offset, result);
      int singly = Math.min(end - stop, stop - i < SHORT_STRETCH ? SINGLY_AFTER_SHORT : 1);
      for (i = stop; i < stop + singly; i++) {
        long time = times[i];
        if (time > futureLimit) {
          scanner.countFuture();
        } else if (time > ceiling) {
          watermark = EventTime.minus(time, maxLateness);
          ceiling = ceiling(watermark, futureLimit);
        } else if (time < watermark && time != NO_TIME) {
          result.markLate(i - offset);
        }
      }
    }
    scanner.settle(times, offset, result);
    manager.noteEventTime(lastUsableTime(times, offset, end, futureLimit));
    boolean changed = watermark != found;
    boolean moved = changed && manager.advanceTo(watermark);
    scanner.end(changed ? 1 : 0, moved ? 1 : 0, result);
  }

  private long ceiling(long watermark, long futureLimit) {
    return Math.min(
        EventTime.plus(EventTime.plus(watermark, minAdvance), maxLateness), futureLimit);
  }

  private static long lastUsableTime(long[] times, int from, int to, long futureLimit) {
    for (int i = to - 1; i >= from; i--) {
      if (times[i] != NO_TIME && times[i] <= futureLimit) {
        return times[i];
      }
    }
    return NO_TIME;
  }
}
