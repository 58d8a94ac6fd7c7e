package io.tidemark.workloads.diagnose;

import org.jspecify.annotations.Nullable;

/**
 * Records whose clock is wrong in one way.
 *
 * @param evidence ends a sentence that starts "N records are"
 * @param line that of the first
 * @param time that of a lone record, or {@code NO_TIME}
 * @param least the size of the smallest error, as {@code greatest} is of the largest
 * @param guard null if no guard would help
 * @param marks null if the records cannot be told on a second pass
 */
record ClockFault(
    long records,
    String evidence,
    long line,
    long time,
    boolean ahead,
    long least,
    long greatest,
    @Nullable Guard guard,
    @Nullable Marks marks) {
  /** Tells a fault's records by what a reader gives. */
  interface Marks {
    boolean test(int partition, long time, long arrival, long line);
  }

  /** Whether a jump of this size would come of it. */
  boolean explains(long jump) {
    return jump >= least / 2 && jump / 2 <= greatest;
  }
}
