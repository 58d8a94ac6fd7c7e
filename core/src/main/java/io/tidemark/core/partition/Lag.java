package io.tidemark.core.partition;

import java.util.ArrayDeque;
import java.util.Deque;

/**
 * How far one input's greatest event time is behind the clock, and what is usual for it. Lags are
 * milliseconds, as doubles because the difference of two times may not fit a long. One thread.
 */
final class Lag {
  /*
   * Age alone does not show a backlog, since a live stream may always be hours old. But reading a
   * backlog takes the lag elsewhere, while that of a live stream only wanders. So a lag is usual if
   * it has come back to an earlier one: to within 1/15 of the time between, which is 30 s or more.
   */

  private static final long SAMPLE_EVERY_MILLIS = 5_000;
  private static final int SAMPLES = 24;
  private static final long LEAST_AGE_MILLIS = 30_000;
  private static final double MOST_DRIFT = 1.0 / 15;

  private record Sample(long at, double lag) {}

  private final Deque<Sample> samples = new ArrayDeque<>(0);
  private double millis = Double.POSITIVE_INFINITY;
  private double usual;
  private long measuredAt;
  private boolean racing;

  /** Takes a new measurement, and returns whether it is usual. */
  boolean measure(double lag, long now) {
    racing = millis - lag > (double) (now - measuredAt) / 2;
    millis = lag;
    measuredAt = now;
    boolean cameBack = false;
    for (Sample sample : samples) {
      long age = now - sample.at;
      cameBack |=
          age >= LEAST_AGE_MILLIS && Math.abs(lag - sample.lag) <= (double) age * MOST_DRIFT;
    }
    if (samples.isEmpty() || Math.abs(now - samples.getLast().at) >= SAMPLE_EVERY_MILLIS) {
      samples.add(new Sample(now, lag));
      if (samples.size() > SAMPLES) {
        samples.remove();
      }
    }
    // Splits that take turns in a backlog race through the lags of their last turn.
    boolean isUsual = cameBack && !racing;
    usual = isUsual ? lag : usual;
    return isUsual;
  }

  /** Returns the last measurement, which is infinite before the first. */
  double millis() {
    return millis;
  }

  /** Returns the last lag that was usual, or 0. */
  double usual() {
    return usual;
  }

  /** Returns whether event time last went half again as fast as the clock, or has only begun. */
  boolean isRacing() {
    return racing;
  }
}
