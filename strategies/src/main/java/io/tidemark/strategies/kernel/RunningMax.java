package io.tidemark.strategies.kernel;

import static io.tidemark.strategies.kernel.Kernel.CHUNK;

/** Finds the greatest time so far at each record of a chunk. Stateless. */
public interface RunningMax {
  /** A scan takes a multiple of this many records, and reads as many before them. */
  int MARGIN = 8;

  /** Where the workspace has the greatest time up to the first record, and so on. */
  int MAXIMA = MARGIN;

  /** Where it lists the records that a scan found, by their index in the chunk and in no order. */
  int FOUND = MAXIMA + CHUNK + 32;

  /** The length of the array that {@link #scan} works in. */
  int WORKSPACE = FOUND + CHUNK / 4;

  /**
   * Scans {@code times[from..to)}, and returns how many records are more than {@code bound} below
   * the greatest time. Returns -1 if that is over a quarter of them, or it cannot tell quickly.
   *
   * @param seed stands for the greatest time before the chunk
   * @param keep whether all maxima are wanted, or only the last
   */
  int scan(long[] times, int from, int to, long seed, long bound, boolean keep, long[] workspace);
}
