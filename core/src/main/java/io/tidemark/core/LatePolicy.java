package io.tidemark.core;

/** What happens to a late record. It is counted under every policy. */
public enum LatePolicy {
  /** The record is dropped, and counted as dropped too. */
  DROP(Verdict.LATE_DROP),
  /** The record is processed, and the caller warns of it. */
  PROCESS_WITH_WARNING(Verdict.LATE_WARN),
  /** The record is processed silently. */
  PROCESS_ALL(Verdict.LATE_PASS);

  private final Verdict lateVerdict;

  LatePolicy(Verdict lateVerdict) {
    this.lateVerdict = lateVerdict;
  }

  /** Returns the verdict that a late record gets under this policy. */
  public Verdict lateVerdict() {
    return lateVerdict;
  }
}
