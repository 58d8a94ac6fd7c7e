package io.tidemark.simulator;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.simulator.Outcome.Standstill;
import java.util.Optional;

/**
 * Finds the longest run of records during which the clock stood still although their own times ran
 * on. One time that is far ahead does that, and so does a dump made a partition at a time.
 */
final class Standstills {
  // Less is ordinary disorder.
  private static final int FEWEST_RECORDS = 10;
  private static final int FEWEST_TIMERS = 5;
  private static final int LEAST_PERCENT = 5;

  private final long period;
  private long clock = NO_TIME;
  private long setOnLine;
  private long records;
  private long least = Long.MAX_VALUE;
  private long greatest = NO_TIME;
  private long all;
  private Standstill longest = new Standstill(0, 0);

  /** {@code period} is that of the engine's shortest timer, or 0 if it has none. */
  Standstills(long period) {
    this.period = period;
  }

  /** {@code own} is the record's own time of the kind that the clock goes by. */
  void afterRecord(long own, long now, long line) {
    all++;
    if (now != clock) {
      endRun();
      clock = now;
      setOnLine = line;
      return;
    }
    records++;

    if (own != NO_TIME) {
      least = Math.min(least, own);
      greatest = Math.max(greatest, own);
    }
  }

  Optional<Standstill> finish() {
    endRun();
    long run = longest.records();
    boolean matters = period > 0 && run >= FEWEST_RECORDS && 100 * run >= LEAST_PERCENT * all;
    return matters ? Optional.of(longest) : Optional.empty();
  }

  private void endRun() {
    if (records > longest.records()
        && greatest != NO_TIME
        && Disorder.difference(greatest, least) / FEWEST_TIMERS > period) {
      longest = new Standstill(setOnLine, records);
    }
    records = 0;
    least = Long.MAX_VALUE;
    greatest = NO_TIME;
  }
}
