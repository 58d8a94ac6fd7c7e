package io.tidemark.simulator.loss;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.core.block.Block;
import io.tidemark.core.block.Records;
import io.tidemark.core.block.SpillFile;
import io.tidemark.simulator.BlockOutcome;
import io.tidemark.simulator.Disorder;
import io.tidemark.simulator.Simulation;
import io.tidemark.simulator.engine.Job;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.time.Duration;
import java.util.Collections;
import java.util.function.LongPredicate;
import java.util.stream.IntStream;

/**
 * What one job loses at every bound, from one replay with a bound and a minAdvance of 0. An
 * instance belongs to one thread, and its file must stay open while it is used.
 */
public final class Losses {
  private final NeedLog needs;
  private final LongArrayList lastHeard;
  private long firstClock = NO_TIME;
  private long lastClock = NO_TIME;
  private long firstWatermark = NO_TIME;
  private long lastWatermark = NO_TIME;
  private long leap;
  private long leapedTo = NO_TIME;
  private long lastSilence;
  private long longestPause;
  private long greatestNeed;
  private long exactUpTo;
  private long timed;

  private Losses(int partitions, SpillFile file) {
    needs = new NeedLog(file);
    lastHeard = new LongArrayList(Collections.nCopies(partitions, NO_TIME));
  }

  /**
   * Replays the records.
   *
   * @param keys those that are taken where a record's fate depends on its key's earlier records,
   *     which is slow
   */
  public static Losses of(Records records, Job job, LongPredicate keys, SpillFile file) {
    Job unbounded =
        job.withConfig(job.config().withMinAdvance(Duration.ZERO))
            .withBoundMillis(0)
            .withIntervalFor(records);
    Need need = Need.under(unbounded);
    if (need instanceof SessionNeeds sessions) {
      // Where no record needs an open session to save it, none has to be followed.
      Losses alone = of(records, unbounded, sessions.alone(), keys, file);
      if (alone.needs.max() == 0) {
        return alone;
      }
    }
    return of(records, unbounded, need, keys, file);
  }

  private static Losses of(
      Records records, Job job, Need need, LongPredicate keys, SpillFile file) {
    LongPredicate taken = need instanceof SessionNeeds ? keys : key -> true;
    Losses losses = new Losses(records.partitions(), file);
    Simulation.run(
        records,
        job,
        key -> false,
        (block, outcome) -> losses.observe(block, outcome, job, need, taken));
    losses.exactUpTo =
        job.windows() == null
            ? NeedLog.NEVER
            : need instanceof SessionNeeds sessions ? sessions.exactUpTo() : NeedLog.NEVER - 1;
    losses.lastSilence =
        IntStream.range(0, records.partitions()).mapToLong(losses::silence).max().orElse(0);
    return losses;
  }

  /** Returns the need of each timed record that was taken. */
  public NeedLog needs() {
    return needs;
  }

  private void observe(Block block, BlockOutcome outcome, Job job, Need rule, LongPredicate taken) {
    long[] horizons = job.drops() ? outcome.horizons : outcome.lateBelow;
    for (int i = 0; i < block.size; i++) {
      long time = outcome.times[i];
      long key = block.keys[i];
      follow(block.partition(i), outcome.lateBelow[i], outcome.clocks[i]);
      timed += time == NO_TIME ? 0 : 1;
      if (time != NO_TIME && taken.test(key)) {
        long need =
            job.skips(key) ? NeedLog.NEVER : rule.of(block.partition(i), key, time, horizons[i]);
        needs.add(need);
        greatestNeed = need == NeedLog.NEVER ? greatestNeed : Math.max(greatestNeed, need);
      }
    }
  }

  private void follow(int partition, long watermark, long clock) {
    firstWatermark = firstWatermark == NO_TIME ? watermark : firstWatermark;
    lastWatermark = Math.max(lastWatermark, watermark);
    firstClock = firstClock == NO_TIME ? clock : firstClock;
    // Up to the record before, since a pause of the whole stream holds no window back.
    longestPause = Math.max(longestPause, silence(partition));
    if (lastClock != NO_TIME && Disorder.difference(clock, lastClock) > leap) {
      leap = Disorder.difference(clock, lastClock);
      leapedTo = clock;
    }
    lastClock = clock;
    lastHeard.set(partition, clock);
  }

  private long silence(int partition) {
    long since = Math.max(firstClock, lastHeard.getLong(partition));
    // Nor do others send while the clock leaps, after a pause or to a time that is far ahead.
    return Disorder.difference(lastClock, since) - (since < leapedTo ? leap : 0);
  }

  /** The greatest bound that is worth trying: more saves nothing, or cannot be simulated. */
  public long greatestBound() {
    return Math.max(0, Math.min(greatestNeed, exactUpTo));
  }

  /** Whether the losses at this bound are known. */
  public boolean reaches(long bound) {
    return bound <= exactUpTo;
  }

  /** Scaled to the whole trace, if only some keys were taken. */
  public long lostAt(long bound) {
    long lost = needs.lostAt(bound);
    return timed == needs.records() ? lost : Math.round((double) lost / needs.records() * timed);
  }

  /** The longest that a partition sent nothing while others did. */
  public long longestSilence() {
    return Math.max(longestPause, lastSilence);
  }

  /** The same among the partitions that sent again. */
  public long longestPause() {
    return longestPause;
  }

  /** How far the watermark moved through the trace. */
  public long span() {
    return Disorder.difference(lastWatermark, firstWatermark);
  }
}
