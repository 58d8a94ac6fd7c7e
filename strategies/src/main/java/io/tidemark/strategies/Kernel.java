package io.tidemark.strategies;

import io.tidemark.core.BatchResult;

/** The two loops that the strategies spend their time in. Implementations are stateless. */
interface Kernel {
  /** Returns the greatest of {@code times[from..to)}, or NO_TIME if there is none. */
  long max(long[] times, int from, int to);

  /**
   * Walks {@code times[from..to)} up to the first time above {@code ceiling} and returns its index,
   * or {@code to}. On the way it marks each timed record below {@code watermark} as late.
   *
   * @param offset the index in {@code times} of the batch's first record
   * @param oftenLate a hint, which changes the cost and never the answer
   */
  int scan(
      long[] times,
      int from,
      int to,
      long watermark,
      long ceiling,
      boolean oftenLate,
      int offset,
      BatchResult result);

  /** Returns the vector width, or 0 for scalar code. */
  int vectorBits();
}
