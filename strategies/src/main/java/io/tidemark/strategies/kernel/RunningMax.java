package io.tidemark.strategies.kernel;

/** Finds the greatest time so far at each record of a chunk. An instance belongs to one thread. */
public interface RunningMax {
  /** The length of the array that {@link #scan} works in. */
  int WORKSPACE = 2 * Kernel.CHUNK;

  /** Returns how far apart the times of a chunk may lie before a scan is no faster than a chain. */
  long quickSpan();

  /**
   * Scans {@code times[from..to)}, from 16 records to a chunk of them, and returns the greatest
   * time. Indexes in the results count from {@code from}.
   *
   * @param seed the greatest time before the chunk; more than {@code bound} above NO_TIME
   * @param keep whether {@code workspace} must then start with the greatest time at each record
   * @param behind gets a bit for each timed record more than {@code bound} below that time
   */
  long scan(
      long[] times,
      int from,
      int to,
      long seed,
      long bound,
      boolean keep,
      long[] workspace,
      long[] behind);

  /**
   * Fills {@code behind} for another bound, from the maxima that a scan of the same records kept.
   */
  void rescan(long[] times, int from, int to, long bound, long[] workspace, long[] behind);
}
