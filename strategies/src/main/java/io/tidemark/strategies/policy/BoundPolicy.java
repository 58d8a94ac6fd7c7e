package io.tidemark.strategies.policy;

/**
 * A policy under which W follows each record by a bound that was chosen before it. One whose bound
 * seldom changes can have records summed up for it, which is about three times as fast.
 */
public interface BoundPolicy extends Policy {
  /** Returns the bound for the next record, which is not negative. */
  long bound();

  /** Returns how many more records cannot change the bound, as long as they are on time. */
  default int quietRecords() {
    return 0;
  }

  /** Hears of at most that many records, none of them late, in place of {@link #onRecord}. */
  default void onQuietRecords(int records, long worstDisorder) {}
}
