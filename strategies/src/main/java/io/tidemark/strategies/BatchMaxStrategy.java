package io.tidemark.strategies;

import io.tidemark.core.BatchResult;
import io.tidemark.core.WatermarkManager;
import io.tidemark.strategies.kernel.Kernel;
import io.tidemark.strategies.kernel.KernelStrategy;

/**
 * {@code batch-max}: updates with the batch's greatest time, then judges every record. Its fault: a
 * record is judged against times that came after it, so a wide batch makes its own start late.
 */
final class BatchMaxStrategy extends KernelStrategy {
  BatchMaxStrategy(WatermarkManager manager, Kernel kernel) {
    super(manager, kernel);
  }

  @Override
  public void process(long[] times, int offset, int length, BatchResult result) {
    begin(times, offset, length, result);
    long max = max(times, offset, offset + length);
    update(max);
    judgeAll(times, offset, offset + length, max, result);
    end(result);
  }
}
