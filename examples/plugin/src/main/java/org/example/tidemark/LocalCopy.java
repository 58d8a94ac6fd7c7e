package org.example.tidemark;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.core.BatchResult;
import io.tidemark.core.BatchStrategy;
import io.tidemark.core.EventTime;
import io.tidemark.core.StrategyProvider;
import io.tidemark.core.WatermarkManager;
import java.util.Objects;

/**
 * Follows the watermark in a local variable, and tells the manager once a batch. It gives the
 * answers of {@code per-record} without a shared write for each record.
 */
public final class LocalCopy implements StrategyProvider {
  @Override
  public String name() {
    return "local-copy";
  }

  @Override
  public BatchStrategy create(WatermarkManager manager) {
    return (times, offset, length, result) -> process(manager, times, offset, length, result);
  }

  private static void process(
      WatermarkManager manager, long[] times, int offset, int length, BatchResult result) {
    Objects.checkFromIndexSize(offset, length, times.length);
    long maxLateness = manager.config().maxLatenessUnits();
    long minAdvance = manager.config().minAdvanceUnits();
    long futureLimit = manager.futureLimit(manager.guardClock());
    // Read for each batch, since others may have moved it.
    long watermark = manager.currentWatermark();
    long lastTime = NO_TIME;
    int future = 0;

    result.begin(length);
    for (int i = 0; i < length; i++) {
      long time = times[offset + i];
      if (time == NO_TIME) {
        continue;
      }
      if (time > futureLimit) {
        future++;
        continue;
      }
      lastTime = time;
      long candidate = EventTime.minus(time, maxLateness);
      if (watermark == NO_TIME || candidate > EventTime.plus(watermark, minAdvance)) {
        watermark = candidate;
      }
      if (time < watermark) {
        result.markLate(i);
      }
    }

    manager.noteEventTime(lastTime);
    manager.countLate(result.lateCount());
    manager.countFuture(future);
    int moves = manager.advanceTo(watermark) ? 1 : 0;
    result.end(moves, moves, future);
  }
}
