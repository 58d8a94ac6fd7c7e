package io.tidemark.simulator.loss;

import java.math.BigDecimal;
import java.math.RoundingMode;

/** The share of records that may be lost, from 0 to 1. Immutable. */
public record Target(BigDecimal share) {
  private static final BigDecimal LONGEST = BigDecimal.valueOf(Long.MAX_VALUE);

  /** Throws {@link IllegalArgumentException} for a share out of range. */
  public Target {
    if (share.signum() < 0 || share.compareTo(BigDecimal.ONE) > 0) {
      throw new IllegalArgumentException("the late share must be from 0 to 1: " + share);
    }
  }

  /** Returns how many of these records may be lost, rounded down. */
  public long allowedOf(long records) {
    return share.multiply(BigDecimal.valueOf(records)).longValue();
  }

  /** The fewest records of which this many may be lost, or {@code Long.MAX_VALUE} if none do. */
  public long recordsAllowing(long lost) {
    return share.signum() == 0
        ? Long.MAX_VALUE
        : BigDecimal.valueOf(lost).divide(share, 0, RoundingMode.CEILING).min(LONGEST).longValue();
  }
}
