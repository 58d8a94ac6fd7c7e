package io.tidemark.strategies;

import io.tidemark.core.BatchResult;

/** Puts a neighbour's time in the place of each null, and takes back what that time was given. */
final class StandIns {
  /*
   * NO_TIME in a null's place would fail the quick test of every path. But under the reference's
   * rule a time that comes twice in a row gets one verdict twice, and leaves W where once would. So
   * a null repeats the record before it, and the paths see a stream without nulls.
   *
   * Each method takes a chunk at the start of an array, and its nulls from TimeColumn.readNulls.
   */

  private StandIns() {}

  /** Fills the nulls, and returns false instead if there is nothing else. */
  static boolean fill(long[] times, int count, long[] nulls) {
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
    for (int start = 0; start < count; start += Long.SIZE) {
      long bits = nulls[start >>> 6] & (start == 0 ? -2 : -1);
      for (; bits != 0; bits &= bits - 1) {
        int i = start + Long.numberOfTrailingZeros(bits);
        times[i] = times[i - 1];
      }
    }
    return true;
  }

  /**
   * Takes back the late marks of the nulls. The chunk has the index {@code first} in the result.
   */
  static void unmark(int count, long[] nulls, int first, BatchResult result) {
    for (int start = 0; start < count; start += Long.SIZE) {
      result.unmarkLate(first + start, nulls[start >>> 6]);
    }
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
