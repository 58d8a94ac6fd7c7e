package io.tidemark.jmh.internal;

/** One subject of a paired fork, with its stream. It belongs to one thread. */
public interface TimedCell {
  /** Does the least work that stands for the whole, and returns how many operations that was. */
  long lap() throws Exception;

  /** Once the code is compiled: keeps the quickest of its ways to run, if it has several. */
  default void settle() {}

  /** Returns the bytes that all laps so far allocated for fresh subjects. */
  default long lapBytes() {
    return 0;
  }

  /** Returns the share of records that the subject reported late, or NaN if it judges none. */
  default double lateShare() {
    return Double.NaN;
  }

  /** After the last lap: throws if the subject is not in the state that it should be in. */
  default void finish() throws Exception {}
}
