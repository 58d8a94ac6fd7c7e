package io.tidemark.simulator.freshness;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.core.BatchResult;
import io.tidemark.core.BatchStrategy;
import io.tidemark.core.StrategyFactory;
import io.tidemark.core.WatermarkManager;
import io.tidemark.simulator.Disorder;
import io.tidemark.strategies.AdaptiveStrategy;

/** One strategy on one partition. It gets a record a batch, so that W can be read after each. */
final class LagProbe {
  private final WatermarkManager manager;
  private final BatchStrategy strategy;
  private final long cap;
  private long firstTime = NO_TIME;

  long late;
  long atCap;
  double totalLag;

  LagProbe(StrategyFactory factory, WatermarkManager manager) {
    this.manager = manager;
    this.strategy = factory.create(manager);
    this.cap = manager.config().maxLatenessUnits();
  }

  /** {@code record} holds one time, and {@code greatestTime} includes it. */
  void add(long[] record, long greatestTime, BatchResult result) {
    strategy.process(record, 0, 1, result);
    late += result.lateCount();
    if (firstTime == NO_TIME) {
      firstTime = record[0];
    }
    long watermark = manager.currentWatermark();
    // Having no W must not look fresh: it counts as the W that per-record starts with.
    totalLag +=
        watermark == NO_TIME
            ? (double) Disorder.difference(greatestTime, firstTime) + (double) cap
            : (double) Disorder.difference(greatestTime, watermark);
    if (strategy instanceof AdaptiveStrategy adaptive && adaptive.currentBound() == cap) {
      atCap++;
    }
  }
}
