package io.tidemark.simulator.engine;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.core.BatchResult;
import io.tidemark.core.BatchStrategy;
import io.tidemark.core.EventTime;
import io.tidemark.core.StrategyFactory;
import io.tidemark.core.WatermarkConfig;
import io.tidemark.core.WatermarkManager;
import io.tidemark.core.text.Text;
import io.tidemark.strategies.AdaptiveStrategy;
import io.tidemark.strategies.plugin.Idling;
import java.util.Arrays;

/**
 * Any strategy in each partition, merged as Tidemark does. A strategy gets each record as a batch
 * of its own, at the clock of its arrival, and each tick as an empty batch.
 */
public final class PolicyModel implements EngineModel {
  /** The tick interval of a strategy that ignores ticks. */
  public static final long NO_TICKS = -1;

  /** Ticks lie at least this part of a silence apart, so that a gap of years costs few. */
  private static final int TICKS_A_SILENCE = 64;

  private static final class Partition {
    final WatermarkManager manager;
    final BatchStrategy strategy;
    long firstTime = NO_TIME;
    long greatestTime = NO_TIME;
    boolean timedOut;

    Partition(WatermarkManager manager, StrategyFactory factory) {
      this.manager = manager;
      strategy = factory.create(manager);
    }
  }

  private final String name;
  private final Partition[] partitions;
  private final SlowestPartition slowest;
  private final IdleTimers timers;
  private final long cap;
  private final long tickMillis;
  private final Ticks ticks;
  private final long[] batch = new long[1];
  private final BatchResult result = new BatchResult();
  private long now = NO_TIME;
  private long lastRecordAt = NO_TIME;
  private long merged = NO_TIME;

  private long late;
  private long atCap;
  private long withoutWatermark;
  private double totalLag;

  /**
   * Starts before the first record.
   *
   * @param name the strategy's, for a message
   * @param tickMillis 0 for a tick after each record, or {@link #NO_TICKS}
   */
  public PolicyModel(String name, StrategyFactory factory, Job job, int count, long tickMillis) {
    this.name = name;
    this.tickMillis = tickMillis;
    // A future record comes here as one without a time.
    WatermarkConfig config = job.config().withoutMaxFutureSkew();
    partitions = new Partition[count];
    Arrays.setAll(
        partitions, id -> new Partition(new WatermarkManager(id, config, () -> now), factory));
    slowest = new SlowestPartition(count);
    timers = new IdleTimers(job.idleTimeoutMillis());
    cap = job.boundMillis();
    ticks = new Ticks(tickMillis);
  }

  /** Returns the records that the strategies judged late. */
  public long late() {
    return late;
  }

  /** Returns the records after which an adaptive strategy's bound was maxLateness. */
  public long recordsAtCap() {
    return atCap;
  }

  /** Returns the timed records after which their partition had no W. */
  public long recordsWithoutWatermark() {
    return withoutWatermark;
  }

  /** Returns the sum, over the timed records, of their partition's greatest time minus its W. */
  public double totalLag() {
    return totalLag;
  }

  @Override
  public void startClock(long clock) {
    ticks.take();
    for (int id = 0; id < partitions.length; id++) {
      timers.restart(id, clock);
    }
  }

  @Override
  public long nextTimer() {
    return Math.min(ticks.next(), timers.nextExpiry());
  }

  @Override
  public void fireTimer() {
    now = nextTimer();
    if (timers.nextExpiry() == now) {
      int id = timers.expire();
      partitions[id].timedOut = true;
      publish(id);
    } else {
      ticks.take();
      tick();
      ticks.askForFirstAfter(
          EventTime.plus(now, now / TICKS_A_SILENCE - lastRecordAt / TICKS_A_SILENCE));
    }
    merged = Math.max(merged, slowest.watermark());
  }

  @Override
  public void accept(int id, long time, long clock) {
    now = clock;
    lastRecordAt = clock;
    if (time != NO_TIME) {
      judge(id, time);
    }
    if (clock != NO_TIME && tickMillis == 0) {
      tick();
    } else if (clock != NO_TIME && tickMillis > 0) {
      ticks.askForFirstAfter(clock);
    }
    merged = Math.max(merged, slowest.watermark());
    if (time != NO_TIME) {
      countLag(partitions[id]);
    }
  }

  private void judge(int id, long time) {
    Partition partition = partitions[id];
    timers.restart(id, now);
    if (partition.timedOut) {
      partition.timedOut = false;
      partition.manager.advanceTo(merged);
    }
    partition.firstTime = partition.firstTime == NO_TIME ? time : partition.firstTime;
    partition.greatestTime = Math.max(partition.greatestTime, time);
    batch[0] = time;
    partition.strategy.process(batch, 0, 1, result);
    late += result.lateCount();
    publish(id);
  }

  private void tick() {
    for (int id = 0; id < partitions.length; id++) {
      partitions[id].strategy.process(batch, 0, 0, result);
      publish(id);
    }
  }

  private void publish(int id) {
    Partition partition = partitions[id];
    long watermark = partition.manager.currentWatermark();
    // Flink's watermark includes its own millisecond.
    long furthest = Math.max(merged, EventTime.plus(Math.max(partition.greatestTime, now), 1));
    if (watermark > furthest) {
      throw new IllegalArgumentException(
          "policy '%s' moved the watermark to %s, past every event time and the trace's clock at %s; its sum has overflowed, or it reads the system's clock. The trace's is record.clock(), and in Flink the context's getInputActivityClock()"
              .formatted(name, Text.instant(watermark), Text.instant(now)));
    }
    if (partition.timedOut || (partition.strategy instanceof Idling idling && idling.isIdle())) {
      slowest.markIdle(id);
    } else {
      slowest.wake(id);
      slowest.raise(id, watermark);
    }
  }

  private void countLag(Partition partition) {
    long watermark = partition.manager.currentWatermark();
    withoutWatermark += watermark == NO_TIME ? 1 : 0;
    // Having no W must not look fresh.
    totalLag +=
        (double) partition.greatestTime
            - (double) (watermark == NO_TIME ? partition.firstTime : watermark);
    if (partition.strategy instanceof AdaptiveStrategy adaptive && adaptive.currentBound() == cap) {
      atCap++;
    }
  }

  @Override
  public boolean isSettled(int partition) {
    return false;
  }

  @Override
  public long lateBelow(int partition) {
    return partitions[partition].manager.currentWatermark();
  }

  @Override
  public long horizon(int partition) {
    return merged;
  }

  /** Only the policy knows how much later. */
  @Override
  public long timeToReach(long horizon) {
    return horizon;
  }

  @Override
  public long watermark() {
    return merged;
  }
}
