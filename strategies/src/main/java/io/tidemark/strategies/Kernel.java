package io.tidemark.strategies;

/**
 * The three loops that the strategies spend their time in. Implementations are stateless, and only
 * primitives cross these methods, so no vector is boxed whatever the JIT decides to inline.
 */
interface Kernel {
  /** The records in a block. Two masks of this many bits fill one long. */
  int BLOCK = 32;

  /** Returns the greatest of {@code times[from..to)}, or NO_TIME if there is none. */
  long max(long[] times, int from, int to);

  /**
   * Returns the bitwise OR of {@code ceiling - time} over the block at {@code from}. Read as
   * unsigned, that is at least each of the differences, for half the work of their maximum.
   */
  long depth(long[] times, int from, long ceiling);

  /**
   * Returns a mask whose bit k says that the k-th time of the block at {@code from} is below {@code
   * watermark}. No {@code time - watermark} may overflow.
   */
  long below(long[] times, int from, long watermark);

  /** Returns the vector width, or 0 for scalar code. */
  int vectorBits();
}
