package io.tidemark.core;

/** Whether a record is late, and what its {@link LatePolicy} tells the caller to do with it. */
public enum Verdict {
  /** Not below the watermark, or without a usable event time: process it. */
  ON_TIME,
  /** Late: drop it. */
  LATE_DROP,
  /** Late: process it, and warn. */
  LATE_WARN,
  /** Late: process it silently. */
  LATE_PASS;

  /** Returns whether the record was late, whatever is to be done with it. */
  public boolean late() {
    return this != ON_TIME;
  }
}
