package io.tidemark.simulator.engine;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.core.EventTime;
import io.tidemark.core.WatermarkConfig;
import io.tidemark.core.WatermarkManager;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/**
 * The reference of every replay: a manager for each partition, updated after every record, and
 * merged and idled as the coordinator does. Left {@linkplain Deployment.Merge#APART apart}, the
 * managers stand for Flink's splits too.
 */
final class TidemarkModel implements EngineModel {
  private final WatermarkConfig config;
  private final List<WatermarkManager> managers = new ArrayList<>();
  private final SlowestPartition slowest;
  private final IdleTimers timers;
  private final boolean apart;
  private final boolean idles;
  private final long allowedLateness;
  private long merged = NO_TIME;

  TidemarkModel(Job job, int partitions) {
    // A future record comes here as one without a time.
    WatermarkConfig unguarded = job.config().withoutMaxFutureSkew();
    config = job.engine() == Engine.TIDEMARK ? unguarded : unguarded.withMinAdvance(Duration.ZERO);
    apart = job.merges(Deployment.Merge.APART);
    allowedLateness = job.allowedLatenessMillis();
    slowest = new SlowestPartition(partitions);
    for (int id = 0; id < partitions; id++) {
      managers.add(new WatermarkManager(id, config));
    }
    idles = !apart && job.idleTimeoutMillis() > 0;
    timers = new IdleTimers(idles ? job.idleTimeoutMillis() : 0);
  }

  @Override
  public void startClock(long clock) {
    for (int id = 0; id < managers.size(); id++) {
      timers.restart(id, clock);
    }
  }

  @Override
  public long nextTimer() {
    return timers.nextExpiry();
  }

  @Override
  public void fireTimer() {
    slowest.markIdle(timers.expire());
    merged = Math.max(merged, slowest.watermark());
  }

  @Override
  public void accept(int partition, long time, long clock) {
    if (time == NO_TIME) {
      return;
    }
    WatermarkManager manager = managers.get(partition);
    timers.restart(partition, clock);
    if (idles && slowest.wake(partition)) {
      manager.advanceTo(merged);
    }
    manager.update(time, clock);
    slowest.raise(partition, manager.currentWatermark());
    merged = Math.max(merged, slowest.watermark());
  }

  @Override
  public boolean isSettled(int partition) {
    return !idles;
  }

  @Override
  public long lateBelow(int partition) {
    return managers.get(partition).currentWatermark();
  }

  @Override
  public long horizon(int partition) {
    return apart ? EventTime.minus(lateBelow(partition), allowedLateness) : merged;
  }

  @Override
  public long timeToReach(long horizon) {
    long skipped = EventTime.plus(slowest.watermark(), config.minAdvance().toMillis());
    long least = Math.max(horizon, EventTime.plus(skipped, 1));
    return EventTime.plus(least, config.maxLateness().toMillis());
  }

  @Override
  public long watermark() {
    return merged;
  }

  @Override
  public int holder() {
    return slowest.partition();
  }
}
