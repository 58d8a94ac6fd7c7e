package io.tidemark.strategies.policy;

import static io.tidemark.core.EventTime.NO_TIME;

/**
 * A rule for where one partition's watermark W may stand. A {@link PolicyStrategy} does the rest:
 * the future guard, minAdvance, the verdicts and the counters. W never falls, so a policy may name
 * any earlier time, or {@code NO_TIME}, to leave it where it is. An instance belongs to one thread
 * at a time.
 */
@FunctionalInterface
public interface Policy {
  /** Hears of a timed record, and returns where W may stand when that record is judged. */
  long onRecord(Observation record);

  /**
   * Hears that time has passed, through an empty batch, and returns where W may stand.
   *
   * @param clock in the unit of the event times
   */
  default long onTick(long clock) {
    return NO_TIME;
  }

  /** Returns what it has learnt, for a checkpoint. */
  default long[] saveState() {
    return new long[0];
  }

  /**
   * Continues, before its first record, from what {@link #saveState} returned.
   *
   * @throws IllegalArgumentException if that is no state of this policy
   */
  default void restoreState(long[] state) {
    if (state.length != 0) {
      throw new IllegalArgumentException(
          "this policy keeps no state, but was given " + state.length + " values");
    }
  }
}
