package io.tidemark.simulator.engine;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.core.EventTime;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.BitSet;
import java.util.stream.IntStream;

/**
 * Flink's {@code forBoundedOutOfOrderness}. At a tick a source task's watermark rises to the least
 * of the active splits' greatest time - bound - 1, or to the greatest if all are idle.
 *
 * <p>Idleness is that of {@code WatermarksWithIdleness}. A split's timer starts at the first tick
 * that finds no record since the tick before, and the split is idle at the first tick that is more
 * than the timeout after that. A tick costs only what has changed.
 */
final class FlinkModel implements EngineModel {

  private final long bound;
  private final long allowedLateness;
  private final boolean ticksAfterEachRecord;
  private final Ticks ticks;
  private final SourceTasks tasks;
  private final boolean idles;
  private final IdleTimers timers;
  private final BitSet isHeard = new BitSet();
  private IntArrayList heard = new IntArrayList();
  private IntArrayList heardBeforeLastTick = new IntArrayList();

  /** One more than Flink's watermark, which includes its own millisecond. */
  private long lateBelow = NO_TIME;

  FlinkModel(Job job, int partitions) {
    bound = job.boundMillis();
    tasks = new SourceTasks(partitions, job.deployment().sourceTasks());
    allowedLateness = job.allowedLatenessMillis();
    ticksAfterEachRecord = job.emitIntervalMillis() == 0;
    ticks = new Ticks(job.emitIntervalMillis());
    idles = job.idleTimeoutMillis() > 0;
    timers = new IdleTimers(job.idleTimeoutMillis());
  }

  @Override
  public void startClock(long clock) {
    ticks.take();
    // The next tick starts the timer of every split that stays silent until then.
    timers.clear();
    heardBeforeLastTick = IntArrayList.toList(IntStream.range(0, idles ? tasks.splits() : 0));
  }

  @Override
  public long nextTimer() {
    return ticks.next();
  }

  @Override
  public void fireTimer() {
    long clock = ticks.take();
    tick(clock);
    // The next tick that matters is one at which a timer can start or expire.
    if (heardBeforeLastTick.isEmpty()) {
      ticks.askForFirstAfter(timers.nextExpiry());
    } else {
      ticks.askForSoonest(clock);
    }
  }

  @Override
  public void accept(int partition, long time, long clock) {
    if (!isSettled(partition)) {
      isHeard.set(partition);
      heard.add(partition);
      timers.cancel(partition);
      tasks.wake(partition);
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
    return !idles || isHeard.get(partition);
  }

  private void tick(long clock) {
    if (idles) {
      IntArrayList before = heardBeforeLastTick;
      for (int i = 0; i < before.size(); i++) {
        if (!isHeard.get(before.getInt(i))) {
          timers.restart(before.getInt(i), clock);
        }
      }
      before.clear();
      isHeard.clear();
      heardBeforeLastTick = heard;
      heard = before;
      while (timers.nextExpiry() < clock) {
        tasks.markIdle(timers.expire());
      }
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
