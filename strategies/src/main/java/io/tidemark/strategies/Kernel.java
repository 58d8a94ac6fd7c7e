package io.tidemark.strategies;

/**
 * The two loops that the strategies spend their time in. Implementations are stateless, and only
 * primitives cross these methods, so no vector is boxed whatever the JIT decides to inline.
 */
interface Kernel {
  /*
   * judge first ORs together each record's depth, ceiling - time. Read as unsigned, the result is
   * at least every depth, and it costs two operations a record. Usually it is within the span
   * ceiling - watermark, so nothing is late and nothing is above the ceiling. Only otherwise is the
   * mask of late records built.
   *
   * The same value finds the records that need care. Away from the bottom of the long range, the
   * depth of NO_TIME, or of a time above the ceiling, is outside [0, 2^32) whether it wrapped or
   * not. Inside that range, and with a span inside it too, the high half of time - watermark is all
   * ones for a late record and all zeros otherwise, so one AND turns it into the record's bit.
   */

  /** The records in a block: as many as the high half of a long has bits. */
  int BLOCK = 32;

  /** Returns whether {@link #judge} takes these limits. It does up to a span of 49 days. */
  static boolean canJudge(long watermark, long ceiling) {
    return ceiling > Long.MIN_VALUE / 2 && (ceiling - watermark) >>> 32 == 0;
  }

  /**
   * Returns a mask whose bit k says that the k-th record of the block at {@code from} is below
   * {@code watermark}. Returns a negative number instead if the block must be taken record by
   * record: one is above {@code ceiling}, untimed, or 2^32 ms or more below it.
   */
  long judge(long[] times, int from, long watermark, long ceiling);

  /** Returns the greatest of {@code times[from..to)}, or NO_TIME if there is none. */
  long max(long[] times, int from, int to);

  /** Returns the vector width, or 0 for scalar code. */
  int vectorBits();
}
