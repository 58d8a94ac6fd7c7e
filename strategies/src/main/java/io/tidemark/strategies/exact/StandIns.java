package io.tidemark.strategies.exact;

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
      long all = start == 0 ? nulls[0] & -2 : nulls[start >>> 6];
      long left = all;
      // A loop that ended with the word's last null would be mispredicted once a word. This one
      // mostly runs once, and then repeats what it did for the word's first record.
      do {
        for (int k = 0; k < AT_ONCE; k++) {
          int i = start + (Long.numberOfTrailingZeros(left) & 63);
          times[i] = times[i - (int) (all >>> i & 1)];
          left &= left - 1;
        }
      } while (left != 0);
    }
    return true;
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
