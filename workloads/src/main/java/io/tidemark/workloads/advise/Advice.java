package io.tidemark.workloads.advise;

import java.util.List;

/**
 * What an {@link Advisor} found. Every figure is exact, for a minAdvance of 0. Immutable.
 *
 * @param allowedLate the share that was asked for, in records, rounded down
 * @param bound the least bound that makes no more than that many records late
 * @param curve late records against the bound, from 0 up to the greatest disorder
 * @param roundBounds the same for 0, 10 ms, 100 ms, 1 s and so on, until no record is late
 */
public record Advice(
    long records,
    long untimed,
    long outOfOrder,
    long maxDisorderMillis,
    long allowedLate,
    Bound bound,
    Holdout holdout,
    List<Bound> curve,
    List<Bound> roundBounds) {

  /** A bound, and how many records it makes late. */
  public record Bound(long maxLatenessMillis, long late) {}

  /**
   * A bound fitted on the first half of the records, and tried on the second.
   *
   * @param records in the second half
   * @param late in the second half
   * @param holds whether those are within the share that was asked for
   */
  public record Holdout(long maxLatenessMillis, long records, long late, boolean holds) {}
}
