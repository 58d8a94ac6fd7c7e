package io.tidemark.strategies;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.core.BatchResult;
import io.tidemark.core.WatermarkManager;
import io.tidemark.strategies.kernel.KernelStrategy;

/**
 * {@code sampled}: judges every N-th record against W as the batch found it, then updates with the
 * batch's greatest time. Its fault: the other records pass unjudged, however late they are.
 */
final class SampledStrategy extends KernelStrategy {
  private final StrategySettings settings;

  SampledStrategy(WatermarkManager manager, StrategySettings settings) {
    super(manager, settings.kernel());
    this.settings = settings;
  }

  @Override
  public void process(long[] times, int offset, int length, BatchResult result) {
    begin(times, offset, length, result);
    long max = max(times, offset, offset + length);
    long found = manager.currentWatermark();
    int stride = settings.sampleStride(length);
    // An index that overflows past a huge stride turns negative.
    for (int i = 0; i >= 0 && i < length; i += stride) {
      long time = times[offset + i];
      if (time < found && time != NO_TIME && time <= futureLimit) {
        result.markLate(i);
      }
    }
    update(max);
    end(result);
  }
}
