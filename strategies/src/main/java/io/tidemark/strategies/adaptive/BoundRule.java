package io.tidemark.strategies.adaptive;

import java.nio.LongBuffer;

/**
 * How an adaptive strategy chooses its bound. An instance belongs to one thread. A rule hears only
 * of timed records, and of nothing that depends on batches or clocks. Lengths of time are in the
 * config's unit, and never negative.
 */
public interface BoundRule {
  /** The most records that a {@link #stretch} may have. */
  int LONGEST_STRETCH = AdaptiveRule.LONGEST_PERIOD;

  /** Returns the bound for the next record. The driver caps it. */
  long bound();

  /** Returns how many records the next {@link #endStretch} is to cover. */
  default int stretch() {
    return 1;
  }

  /**
   * Hears at once of a late record, which is also part of the open stretch, and returns whether the
   * bound has changed.
   */
  default boolean late(long disorder) {
    return false;
  }

  /** Hears of a stretch of records, their greatest disorder, and the greatest time so far. */
  void endStretch(int records, long worstDisorder, long greatestTime);

  /** Returns how many values {@link #save} puts. */
  int stateLength();

  void save(LongBuffer state);

  /** Continues from what {@link #save} put. If that is refused, the rule must not be used. */
  void restore(StateReader state);

  /** Returns {@code later - earlier}, or {@link Long#MAX_VALUE} if that is less. */
  static long distance(long earlier, long later) {
    long difference = later - earlier;
    return difference < 0 ? Long.MAX_VALUE : difference;
  }
}
