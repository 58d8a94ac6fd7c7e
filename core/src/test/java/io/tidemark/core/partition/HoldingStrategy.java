package io.tidemark.core.partition;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.core.BatchResult;
import io.tidemark.core.BatchStrategy;
import io.tidemark.core.WatermarkManager;

/** Like {@code epoch} with an endless epoch: it updates only when it is flushed. */
final class HoldingStrategy implements BatchStrategy {
  private final WatermarkManager manager;
  private long held = NO_TIME;

  HoldingStrategy(WatermarkManager manager) {
    this.manager = manager;
  }

  @Override
  public void process(long[] times, int offset, int length, BatchResult result) {
    for (int i = offset; i < offset + length; i++) {
      held = Math.max(held, times[i]);
    }
    result.begin(length);
    result.end(0, 0, 0);
  }

  @Override
  public void flush(BatchResult result) {
    result.begin(0);
    result.end(1, manager.update(held) ? 1 : 0, 0);
  }
}
