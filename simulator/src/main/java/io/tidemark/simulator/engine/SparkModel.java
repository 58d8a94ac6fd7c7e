package io.tidemark.simulator.engine;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.core.EventTime;
import java.util.Arrays;

/**
 * Spark's micro-batches. A batch closes windows by the watermark that earlier batches left, and
 * drops records by the one that the batch before it ran with. So a record's fate is known when it
 * arrives: it misses just the windows that the last batch closed. Of several inputs, the slowest
 * counts.
 */
final class SparkModel implements EngineModel {

  private final long delay;
  private final boolean runsAfterEachRecord;
  private final Ticks triggers;
  private final boolean scheduled;
  private final int[] inputs;

  /** Of each input, the greatest time and the partition that sent it. */
  private final long[] greatest;

  private final int[] leaders;
  private int slowest;

  // Both start at the epoch, as Spark's do.
  private long lastRanWith;
  private long nextRunsWith;

  SparkModel(Job job, int[] inputs) {
    delay = job.boundMillis();
    runsAfterEachRecord = job.emitIntervalMillis() == 0;
    triggers = new Ticks(job.emitIntervalMillis());
    scheduled = job.deployment().scheduled();
    this.inputs = inputs;
    leaders = new int[Arrays.stream(inputs).max().orElse(0) + 1];
    for (int partition = 0; partition < inputs.length; partition++) {
      leaders[inputs[partition]] = partition;
    }
    greatest = new long[leaders.length];
    Arrays.fill(greatest, NO_TIME);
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
    long clock = triggers.take();
    runBatch(clock);
    if (scheduled) { // It stops only after the batch without data.
      runBatch(clock);
    }
  }

  @Override
  public void accept(int partition, long time, long clock) {
    int input = inputs[partition];
    if (time > greatest[input]) {
      greatest[input] = time;
      leaders[input] = partition;
      for (int other = 0; other < greatest.length; other++) {
        slowest = greatest[other] < greatest[slowest] ? other : slowest;
      }
    }
    if (runsAfterEachRecord) { // The worst case: a batch without data follows at once.
      runBatch(clock);
      runBatch(clock);
    } else {
      triggers.askForSoonest(clock);
    }
  }

  private void runBatch(long clock) {
    lastRanWith = nextRunsWith;
    nextRunsWith = Math.max(nextRunsWith, EventTime.minus(greatest[slowest], delay));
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
  public long timeToReach(long horizon) {
    return EventTime.plus(horizon, delay);
  }

  /** Spark shows its starting value until it has a real one. That would be decades of lag. */
  @Override
  public long watermark() {
    return lastRanWith == 0 ? NO_TIME : lastRanWith;
  }

  @Override
  public int holder() {
    return leaders.length == 1 ? NOBODY : leaders[slowest];
  }
}
