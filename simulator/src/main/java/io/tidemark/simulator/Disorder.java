package io.tidemark.simulator;

import static io.tidemark.core.EventTime.NO_TIME;

/** Follows the greatest event time of one partition. An instance belongs to one thread. */
public final class Disorder {
  private long greatest = NO_TIME;

  /** Starts before the partition's first record. */
  public Disorder() {}

  /** Takes the next record, and returns how far it lies behind the greatest time before it. */
  public long next(long time) {
    if (time == NO_TIME) {
      return 0;
    }
    greatest = Math.max(greatest, time);
    return difference(greatest, time);
  }

  /** Returns the greatest time so far, or {@code NO_TIME}. */
  public long greatest() {
    return greatest;
  }

  /** Returns {@code a - b}, stopping at plus or minus {@link Long#MAX_VALUE}. */
  public static long difference(long a, long b) {
    long difference = a - b;
    if (a >= b) {
      return difference < 0 ? Long.MAX_VALUE : difference;
    }
    return difference >= 0 || difference == Long.MIN_VALUE ? -Long.MAX_VALUE : difference;
  }
}
