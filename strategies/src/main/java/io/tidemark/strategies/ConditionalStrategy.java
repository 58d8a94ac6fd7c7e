package io.tidemark.strategies;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.core.BatchResult;
import io.tidemark.core.BatchStrategy;
import io.tidemark.core.EventTime;
import io.tidemark.core.WatermarkManager;

/**
 * {@code conditional}: updates only for a time more than a threshold past that of its last update,
 * and judges each record in order. Its fault: W steps at other records than the reference's does,
 * so verdicts close to the bound differ either way.
 */
final class ConditionalStrategy implements BatchStrategy {
  private final WatermarkManager manager;
  private final BatchScanner scanner;
  private final long thresholdMillis;
  private long timeAtUpdate = NO_TIME;

  ConditionalStrategy(WatermarkManager manager, StrategySettings settings) {
    this.manager = manager;
    this.scanner = new BatchScanner(manager, settings);
    this.thresholdMillis = settings.thresholdMillis();
  }

  @Override
  public void process(long[] times, int offset, int length, BatchResult result) {
    scanner.begin(times, offset, length, result);
    long now = manager.guardClock();
    long futureLimit = manager.futureLimit(now);
    int end = offset + length;
    int updates = 0;
    int advances = 0;
    for (int i = offset; i < end; i++) {
      long skipUpTo =
          timeAtUpdate == NO_TIME ? NO_TIME : EventTime.plus(timeAtUpdate, thresholdMillis);
      long ceiling = Math.min(skipUpTo, futureLimit);
      if (times[i] <= ceiling) {
        i = scanner.scan(times, i, end, manager.currentWatermark(), ceiling, offset, result);
        if (i == end) {
          break;
        }
      }
      long time = times[i];
      if (time > futureLimit) {
        scanner.countFuture();
        continue;
      }
      timeAtUpdate = time;
      updates++;
      if (manager.update(time, now)) {
        advances++;
      }
      if (time < manager.currentWatermark()) {
        result.markLate(i - offset);
      }
    }
    scanner.settle(times, offset, result);
    scanner.end(updates, advances, result);
  }

  @Override
  public long[] saveState() {
    return new long[] {timeAtUpdate};
  }

  @Override
  public void restoreState(long[] state) {
    if (state.length != 1) {
      throw new IllegalArgumentException(
          "the state of conditional has 1 value, not " + state.length);
    }
    timeAtUpdate = state[0];
  }
}
