package io.tidemark.flink;

import io.tidemark.core.BatchResult;
import io.tidemark.core.BatchStrategy;
import io.tidemark.core.WatermarkManager;

/**
 * Stands in for the chosen strategy in BATCH execution mode, where Flink sorts records by key and
 * reads splits in any order. It moves no W, finds nothing late, and only counts future records.
 */
record NoneLate(WatermarkManager manager) implements BatchStrategy {
  @Override
  public void process(long[] times, int offset, int length, BatchResult result) {
    long limit = manager.readFutureLimit();
    int future = 0;
    for (int i = offset; i < offset + length; i++) {
      future += times[i] > limit ? 1 : 0;
    }
    manager.countFuture(future);
    result.begin(length);
    result.end(0, 0, future);
  }
}
