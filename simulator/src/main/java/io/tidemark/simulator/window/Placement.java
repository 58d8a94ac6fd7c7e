package io.tidemark.simulator.window;

/** What became of a record. */
public enum Placement {
  /** It is in all of its windows, or has no time and needs none. */
  KEPT,

  /** Some of its hopping windows had closed. */
  PARTLY_DROPPED,

  /** It is in no window's result. */
  DROPPED
}
