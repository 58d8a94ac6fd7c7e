package io.tidemark.simulator.engine;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.core.EventTime;
import java.util.Arrays;

/**
 * Kafka Streams has no watermark. Each partition is a task with windows of its own, which close a
 * grace period behind its greatest time. No partition waits for another, and nothing for a clock.
 * After a regrouping, every task has records of all partitions, and at worst the greatest time of
 * all.
 */
final class KafkaStreamsModel implements EngineModel {
  private final boolean regrouped;
  private final long grace;
  private final long[] horizons;

  KafkaStreamsModel(Job job, int partitions) {
    regrouped = job.merges(Deployment.Merge.REGROUPED);
    grace = job.boundMillis();
    horizons = new long[regrouped ? 1 : partitions];
    Arrays.fill(horizons, NO_TIME);
  }

  @Override
  public void accept(int partition, long time, long clock) {
    if (time >= 0) {
      horizons[regrouped ? 0 : partition] =
          Math.max(horizon(partition), EventTime.minus(time, grace));
    }
  }

  @Override
  public long lateBelow(int partition) {
    return horizon(partition);
  }

  @Override
  public long horizon(int partition) {
    return horizons[regrouped ? 0 : partition];
  }

  @Override
  public long timeToReach(long horizon) {
    return EventTime.plus(horizon, grace);
  }

  /** That of the slowest task which has had a record. */
  @Override
  public long watermark() {
    return Arrays.stream(horizons).filter(horizon -> horizon != NO_TIME).min().orElse(NO_TIME);
  }
}
