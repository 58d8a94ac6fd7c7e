package io.tidemark.jmh.experiment;

import io.tidemark.core.BatchResult;
import io.tidemark.core.BatchStrategy;
import io.tidemark.core.PerRecordStrategy;
import io.tidemark.core.StrategyFactory;
import io.tidemark.core.WatermarkConfig;
import io.tidemark.core.WatermarkManager;
import io.tidemark.jmh.batch.Streams;
import io.tidemark.simulator.workload.EventStream;
import java.util.Comparator;
import java.util.PriorityQueue;

/** How long after a late record that it let pass a strategy's watermark overtakes that record. */
final class DetectionDelay {
  private record Missed(long time, long clock) {}

  private DetectionDelay() {}

  /** Returns the longest such wait in clock time; one that the stream cuts off counts so far. */
  static long longest(
      StrategyFactory factory, EventStream stream, int batchSize, WatermarkConfig config) {
    long[] clocks = Streams.batchClocks(stream, batchSize);
    long[] now = new long[1];
    WatermarkManager manager = new WatermarkManager(0, config, () -> now[0]);
    BatchStrategy subject = factory.create(manager);
    BatchStrategy reference = new PerRecordStrategy(new WatermarkManager(0, config, () -> now[0]));
    BatchResult actual = new BatchResult();
    BatchResult expected = new BatchResult();
    PriorityQueue<Missed> waiting = new PriorityQueue<>(Comparator.comparingLong(Missed::time));
    long longest = 0;
    for (int batch = 0; batch < clocks.length; batch++) {
      now[0] = clocks[batch];
      int from = batch * batchSize;
      int length = Math.min(batchSize, stream.size() - from);
      subject.process(stream.times(), from, length, actual);
      reference.process(stream.times(), from, length, expected);
      for (int i = expected.nextLate(0); i >= 0; i = expected.nextLate(i + 1)) {
        if (!actual.isLate(i)) {
          waiting.add(new Missed(stream.times()[from + i], now[0]));
        }
      }
      boolean last = batch == clocks.length - 1;
      while (!waiting.isEmpty() && (last || waiting.element().time < manager.currentWatermark())) {
        longest = Math.max(longest, now[0] - waiting.remove().clock);
      }
    }
    return longest;
  }
}
