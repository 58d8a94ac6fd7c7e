package io.tidemark.workloads.diagnose;

/** Looks for one kind of cause. Add a new one to the list in {@link Diagnostician}. */
interface CauseFinder {
  /** Sees every record, for what a sample could miss. It must take a few ns for each. */
  default void observe(Block block) {}

  /** Adds what it has found, after the last record. */
  void conclude(Evidence evidence);
}
