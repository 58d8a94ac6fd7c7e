package io.tidemark.simulator.engine;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.core.EventTime;
import io.tidemark.simulator.window.WindowRules;

/**
 * Spark's micro-batches. A batch closes windows by the watermark that earlier batches left, and
 * drops records by the one that the batch before it ran with. So a record's fate is known when it
 * arrives: it misses just the windows that the last batch closed.
 */
final class SparkModel implements EngineModel {
  private static final WindowRules WINDOWS =
      new WindowRules(
          /* perPartition= */ false,
          /* earliestStart= */ NO_TIME,
          /* openSessionSaves= */ false,
          /* sessionsOutliveTies= */ false);

  private final long delay;
  private final boolean runsAfterEachRecord;
  private final Ticks triggers;
  private long greatest = NO_TIME;

  // Both start at the epoch, as Spark's do.
  private long lastRanWith;
  private long nextRunsWith;

  SparkModel(long delay, long trigger) {
    this.delay = delay;
    runsAfterEachRecord = trigger == 0;
    triggers = new Ticks(trigger);
  }

  @Override
  public WindowRules windowRules() {
    return WINDOWS;
  }

  @Override
  public void startClock(long clock) {
    triggers.take();
  }

  @Override
  public long nextTimer() {
    return triggers.next();
  }

  @Override
  public void fireTimer() {
    runBatch(triggers.take());
  }

  @Override
  public void accept(int partition, long time, long clock) {
    greatest = Math.max(greatest, time);
    if (runsAfterEachRecord) { // The worst case: a batch without data follows before the next
      // record.
      runBatch(clock);
      runBatch(clock);
    } else {
      triggers.askForSoonest(clock);
    }
  }

  private void runBatch(long clock) {
    lastRanWith = nextRunsWith;
    nextRunsWith = Math.max(nextRunsWith, EventTime.minus(greatest, delay));
    if (nextRunsWith > lastRanWith) {
      // The next trigger runs a batch even if it finds no data.
      triggers.askForSoonest(clock);
    }
  }

  @Override
  public long lateBelow(int partition) {
    return lastRanWith;
  }

  @Override
  public long horizon(int partition) {
    return lastRanWith;
  }

  @Override
  public long leastHorizon() {
    return 0;
  }

  @Override
  public long timeToReach(long horizon) {
    return EventTime.plus(horizon, delay);
  }

  /** Spark shows its starting value until it has a real one. That would be decades of lag. */
  @Override
  public long watermark() {
    return lastRanWith == 0 ? NO_TIME : lastRanWith;
  }
}
