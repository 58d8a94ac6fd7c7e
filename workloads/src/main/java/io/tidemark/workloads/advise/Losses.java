package io.tidemark.workloads.advise;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.workloads.engine.EngineSettings;
import io.tidemark.workloads.engine.internal.EngineModel;
import io.tidemark.workloads.replay.Disorder;
import io.tidemark.workloads.replay.StoredTrace;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.io.Closeable;
import java.io.IOException;
import java.util.Collections;
import java.util.Objects;
import java.util.function.LongPredicate;

/** What one job loses at every bound, from one run through a trace. */
final class Losses implements Closeable {
  final NeedLog needs = new NeedLog();

  private final LongArrayList lastHeard;
  private long firstClock = NO_TIME;
  private long lastClock = NO_TIME;
  private long firstHorizon = NO_TIME;
  private long lastHorizon = NO_TIME;
  private long leap;
  private long leapedTo = NO_TIME;
  private long longestSilence;
  private long greatestNeed;
  private long exactUpTo;
  private long all;

  private Losses(int partitions) {
    lastHeard = new LongArrayList(Collections.nCopies(partitions, NO_TIME));
  }

  /** Unless {@code exact}, it takes only the trace's sampled keys where that saves much. */
  static Losses of(StoredTrace trace, EngineSettings job, boolean exact) throws IOException {
    Need need =
        Need.under(
            Objects.requireNonNull(job.windows()), EngineModel.of(job, StoredTrace.config(0)));
    LongPredicate taken = exact || !need.followsKeys() ? key -> true : trace.sampledKeys();
    Losses losses = new Losses(trace.partitions());
    try {
      trace.horizons(
          job,
          (partition, key, time, horizon, clock) -> {
            losses.follow(partition, horizon, clock);
            if (taken.test(key)) {
              losses.add(time == NO_TIME ? 0 : need.of(partition, key, time, horizon));
            }
          });
    } catch (IOException | RuntimeException e) {
      losses.close();
      throw e;
    }
    losses.exactUpTo = need.exactUpTo();
    for (int partition = 0; partition < trace.partitions(); partition++) {
      losses.endSilence(partition);
    }
    return losses;
  }

  private void add(long need) throws IOException {
    needs.add(need);
    if (need > greatestNeed && need != Need.NEVER) {
      greatestNeed = need;
    }
  }

  private void follow(int partition, long horizon, long clock) {
    all++;
    firstHorizon = firstHorizon == NO_TIME ? horizon : firstHorizon;
    lastHorizon = Math.max(lastHorizon, horizon);
    firstClock = firstClock == NO_TIME ? clock : firstClock;
    // Up to the record before, since a pause of the whole stream holds no window back.
    endSilence(partition);
    if (lastClock != NO_TIME && Disorder.difference(clock, lastClock) > leap) {
      leap = Disorder.difference(clock, lastClock);
      leapedTo = clock;
    }
    lastClock = clock;
    lastHeard.set(partition, clock);
  }

  private void endSilence(int partition) {
    long since = Math.max(firstClock, lastHeard.getLong(partition));
    // Nor do others send while the clock leaps, after a pause or to a time that is far ahead.
    long silence = Disorder.difference(lastClock, since) - (since < leapedTo ? leap : 0);
    longestSilence = Math.max(longestSilence, silence);
  }

  /** The greatest bound that is worth trying: more saves nothing, or cannot be simulated. */
  long greatestBound() {
    return Math.max(0, Math.min(greatestNeed, exactUpTo));
  }

  /** Whether the losses at this bound are known. */
  boolean reaches(long bound) {
    return bound <= exactUpTo;
  }

  /** Scaled to the whole trace, if only some keys were taken. */
  long lostAt(long bound) throws IOException {
    long lost = needs.lostAt(bound);
    return all == needs.records() ? lost : Math.round((double) lost / needs.records() * all);
  }

  /** The longest that a partition sent nothing while others did. */
  long longestSilence() {
    return longestSilence;
  }

  /** How far the horizon moved through the trace. */
  long span() {
    return Disorder.difference(lastHorizon, firstHorizon);
  }

  @Override
  public void close() throws IOException {
    needs.close();
  }
}
