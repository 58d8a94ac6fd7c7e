package io.tidemark.strategies.kernel;

import org.jspecify.annotations.Nullable;

/**
 * The loops that the strategies spend their time in. Implementations are stateless, and no vector
 * crosses these methods, so none is boxed whatever the JIT decides to inline.
 */
public interface Kernel {
  /*
   * judge first ORs together each record's depth, ceiling - time. Read as unsigned, the result is
   * at least every depth, and it costs two operations a record. Usually it is within the span
   * ceiling - watermark, so nothing is late and nothing is above the ceiling. Only otherwise is the
   * mask of late records built.
   *
   * The same value finds the records that need care. Away from the bottom of the long range, the
   * depth of NO_TIME, or of a time above the ceiling, is outside [0, 2^32) whether it wrapped or
   * not. If every depth is inside that range, the high half of time - watermark is all ones for a
   * late record and all zeros otherwise, so one AND turns it into the record's bit.
   */

  /** Overrides the vector width, so that tests can run one that the machine only emulates. */
  String WIDTH_PROPERTY = "tidemark.test.vectorBits";

  /** The records in a block: as many as the high half of a long has bits. */
  int BLOCK = 32;

  /** The most records in a chunk. What a path notes about them stays in the first-level cache. */
  int CHUNK = 1024;

  /** A {@link #far} kernel takes depths of this many bits: three days even in nanoseconds. */
  int FAR_BITS = 48;

  /** Returns whether {@link #judge} takes these limits: all but those that could wrap. */
  static boolean canJudge(long watermark, long ceiling) {
    return ceiling > Long.MIN_VALUE / 2 && watermark <= ceiling && ceiling - watermark >= 0;
  }

  /**
   * Returns a mask whose bit k says that the k-th record of the block at {@code from} is below
   * {@code watermark}. Returns a negative number instead if a record is above {@code ceiling}, and
   * may do so if one is untimed, or 2^32 or more below it.
   */
  long judge(long[] times, int from, long watermark, long ceiling);

  /** Returns a kernel whose {@link #judge} takes depths of {@link #FAR_BITS} bits. */
  Kernel far();

  /**
   * Does what {@link #judge} does at about twice the cost, but refuses only a block with a record
   * above {@code ceiling}.
   */
  long judgeAtAnyDepth(long[] times, int from, long watermark, long ceiling);

  /** Returns the greatest of {@code times[from..to)}, or NO_TIME if there is none. */
  long max(long[] times, int from, int to);

  /** Returns the OR of {@code front - time} over {@code times[from..to)}, a block or more. */
  long depths(long[] times, int from, int to, long front);

  /** Returns the OR of each time minus the one before, over a block or more. */
  long gaps(long[] times, int from, int to);

  /** Returns null if a running maximum would be no faster than a chain. */
  @Nullable RunningMax runningMax();

  /** Returns the vector width, or 0 for scalar code. */
  int vectorBits();
}
