package io.tidemark.strategies.exact;

import io.tidemark.core.BatchResult;

/** Puts a neighbour's time in the place of each null, for {@code exact}. */
final class StandIns {
  /*
   * NO_TIME in a null's place would fail the quick test of every path. But under the reference's
   * rule a time that comes twice in a row gets one verdict twice, and leaves W where once would. So
   * a null repeats the record before it, and the paths see a stream without nulls. Its verdict
   * and its count as future are taken back afterwards.
   *
   * Each method takes a chunk at the start of an array, and its nulls from TimeColumn.readNulls.
   */

  private static final int AT_ONCE = 6;

  private StandIns() {}

  /** Fills the nulls, and returns false instead if there is nothing else. */
  static boolean fill(long[] times, int count, long[] nulls, BatchResult result) {
    int word = 0;
    while (word * Long.SIZE < count && nulls[word] == -1) {
      word++;
    }
    int first = word * Long.SIZE;
    if (first < count) {
      first += Long.numberOfTrailingZeros(~nulls[word]);
    }
    if (first >= count) {
      return false;
    }
    // Nulls at the start have no record before them, and repeat the one after.
    times[0] = times[first];
    long[] list = result.workspace(count + AT_ONCE);
    for (int k = (int) nulls[0] & 1, listed = list(count, nulls, list); k < listed; k++) {
      int i = (int) list[k];
      times[i] = times[i - 1];
    }
    return true;
  }

  /** Lists the indexes of the nulls, and returns how many there are. */
  private static int list(int count, long[] nulls, long[] list) {
    int listed = 0;
    for (int start = 0; start < count; start += Long.SIZE) {
      long bits = nulls[start >>> 6];
      int next = listed;
      listed += Long.bitCount(bits);
      // A loop that ended with the word's last null would be mispredicted once a word. This one
      // mostly runs once, and the next word overwrites what it wrote too much.
      do {
        for (int k = 0; k < AT_ONCE; k++) {
          list[next + k] = (long) start + Long.numberOfTrailingZeros(bits);
          bits &= bits - 1;
        }
        next += AT_ONCE;
      } while (bits != 0);
    }
    return listed;
  }

  /** Returns how many nulls were given a time above {@code limit}. */
  static int countAbove(long[] times, int count, long[] nulls, long limit) {
    int above = 0;
    for (int start = 0; start < count; start += Long.SIZE) {
      for (long bits = nulls[start >>> 6]; bits != 0; bits &= bits - 1) {
        above += times[start + Long.numberOfTrailingZeros(bits)] > limit ? 1 : 0;
      }
    }
    return above;
  }
}
