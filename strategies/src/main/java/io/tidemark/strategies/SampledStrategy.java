package io.tidemark.strategies;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.core.BatchResult;
import io.tidemark.core.BatchStrategy;
import io.tidemark.core.WatermarkManager;

/**
 * {@code sampled}: judges every N-th record against W as the batch found it, then updates with the
 * batch's greatest time. Its fault: the other records pass unjudged, however late they are.
 */
final class SampledStrategy implements BatchStrategy {
  private final WatermarkManager manager;
  private final StrategySettings settings;
  private final BatchScanner scanner;

  SampledStrategy(WatermarkManager manager, StrategySettings settings) {
    this.manager = manager;
    this.settings = settings;
    this.scanner = new BatchScanner(manager, settings);
  }

  @Override
  public void process(long[] times, int offset, int length, BatchResult result) {
    scanner.begin(times, offset, length, result);
    long now = manager.guardClock();
    long futureLimit = manager.futureLimit(now);
    long max = scanner.max(times, offset, offset + length, futureLimit);
    long watermark = manager.currentWatermark();
    int stride = settings.sampleStride(length);
    // An index that overflows past a huge stride turns negative.
    for (int i = 0; i >= 0 && i < length; i += stride) {
      long time = times[offset + i];
      if (time < watermark && time != NO_TIME && time <= futureLimit) {
        result.markLate(i);
      }
    }
    boolean moved = manager.update(max, now);
    scanner.end(max == NO_TIME ? 0 : 1, moved ? 1 : 0, result);
  }
}
