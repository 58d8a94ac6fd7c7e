package io.tidemark.strategies;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.core.BatchResult;
import io.tidemark.core.BatchStrategy;
import io.tidemark.core.WatermarkManager;

/**
 * {@code batch-max}: updates with the batch's greatest time, then judges every record. Its fault: a
 * record is judged against times that came after it, so a wide batch makes its own start late.
 */
final class BatchMaxStrategy implements BatchStrategy {
  private final WatermarkManager manager;
  private final BatchScanner scanner;

  BatchMaxStrategy(WatermarkManager manager, StrategySettings settings) {
    this.manager = manager;
    this.scanner = new BatchScanner(manager, settings);
  }

  @Override
  public void process(long[] times, int offset, int length, BatchResult result) {
    scanner.begin(times, offset, length, result);
    long now = manager.guardClock();
    long futureLimit = manager.futureLimit(now);
    long max = scanner.max(times, offset, offset + length, futureLimit);
    boolean moved = manager.update(max, now);
    scanner.judgeAll(times, offset, offset + length, max, futureLimit, result);
    scanner.end(max == NO_TIME ? 0 : 1, moved ? 1 : 0, result);
  }
}
