package io.tidemark.simulator.engine;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.core.EventTime;
import org.jspecify.annotations.Nullable;

/**
 * Flink's {@code forBoundedOutOfOrderness} . At a tick a source task's watermark rises to the least
 * of the active splits' greatest time - bound - 1, or to the greatest if all are idle.
 */
final class FlinkModel implements EngineModel {

  private final long bound;
  private final long allowedLateness;
  private final boolean ticksAfterEachRecord;
  private final Ticks ticks;
  private final SourceTasks tasks;
  private final @Nullable FlinkIdleness idleness;

  /** One more than Flink's watermark, which includes its own millisecond. */
  private long lateBelow = NO_TIME;

  FlinkModel(Job job, int partitions) {
    bound = job.boundMillis();
    tasks = new SourceTasks(partitions, job.deployment().sourceTasks());
    allowedLateness = job.allowedLatenessMillis();
    ticksAfterEachRecord = job.emitIntervalMillis() == 0;
    ticks = new Ticks(job.emitIntervalMillis());
    long timeout = job.idleTimeoutMillis();
    idleness = timeout == 0 ? null : new FlinkIdleness(timeout, tasks);
  }

  @Override
  public void startClock(long clock) {
    ticks.take();
    if (idleness != null) {
      idleness.start();
    }
  }

  @Override
  public long nextTimer() {
    return ticks.next();
  }

  @Override
  public void fireTimer() {
    long clock = ticks.take();
    tick(clock);
    if (idleness != null) {
      idleness.askForTick(ticks, clock);
    }
  }

  @Override
  public void accept(int partition, long time, long clock) {
    if (idleness != null) {
      idleness.hear(partition);
    }
    if (time != NO_TIME) {
      tasks.raise(partition, EventTime.minus(time, bound));
    }
    if (!ticksAfterEachRecord) {
      ticks.askForSoonest(clock);
    } else if (clock != NO_TIME) {
      tick(clock);
    }
  }

  @Override
  public boolean isSettled(int partition) {
    return idleness == null || idleness.hasHeard(partition);
  }

  private void tick(long clock) {
    if (idleness != null) {
      idleness.tick(clock);
    }
    lateBelow = tasks.tick();
  }

  @Override
  public long lateBelow(int partition) {
    return lateBelow;
  }

  @Override
  public long horizon(int partition) {
    return EventTime.minus(lateBelow, allowedLateness);
  }

  @Override
  public long timeToReach(long horizon) {
    return EventTime.plus(EventTime.plus(horizon, allowedLateness), bound);
  }

  @Override
  public long watermark() {
    return lateBelow == NO_TIME ? NO_TIME : lateBelow - 1;
  }

  @Override
  public int holder() {
    return tasks.holder();
  }
}
