package io.tidemark.simulator.window;

import java.util.Arrays;

/**
 * One key's spans of time in order, each with a value, in a bare array: a million keys must fit a
 * small heap, and be reached with one cache miss. The array also holds one value of the key's own.
 */
public final class Spans {
  private static final int HEAD = 2;
  private static final int WIDTH = 3;

  private Spans() {}

  /** Returns no spans. */
  public static long[] none(long own) {
    long[] spans = new long[HEAD + WIDTH];
    spans[1] = own;
    return spans;
  }

  public static int count(long[] spans) {
    return (int) spans[0];
  }

  public static long own(long[] spans) {
    return spans[1];
  }

  static void setOwn(long[] spans, long own) {
    spans[1] = own;
  }

  public static long start(long[] spans, int i) {
    return spans[HEAD + WIDTH * i];
  }

  public static long end(long[] spans, int i) {
    return spans[HEAD + WIDTH * i + 1];
  }

  public static long value(long[] spans, int i) {
    return spans[HEAD + WIDTH * i + 2];
  }

  public static void set(long[] spans, int i, long start, long end, long value) {
    spans[HEAD + WIDTH * i] = start;
    spans[HEAD + WIDTH * i + 1] = end;
    spans[HEAD + WIDTH * i + 2] = value;
  }

  /** Returns the index of the first span that ends at this time or later, or else the count. */
  public static int firstEndingFrom(long[] spans, long time) {
    int low = 0;
    int high = count(spans);
    // Most records meet the last span or none.
    for (int at = high - 1; low < high; at = (low + high) >>> 1) {
      if (end(spans, at) < time) {
        low = at + 1;
      } else {
        high = at;
      }
    }
    return low;
  }

  /**
   * Puts room for some spans in the place of those in a range, and returns the array, or a new one.
   */
  public static long[] replace(long[] spans, int from, int to, int room) {
    int count = count(spans) - (to - from) + room;
    int length = HEAD + WIDTH * count;
    long[] fitted = spans;
    if (length > spans.length || 4 * length < spans.length) {
      fitted = Arrays.copyOf(spans, length + WIDTH * (count / 2));
    }
    if (to < count(spans)) {
      System.arraycopy(
          spans,
          HEAD + WIDTH * to,
          fitted,
          HEAD + WIDTH * (from + room),
          WIDTH * (count(spans) - to));
    }
    fitted[0] = count;
    return fitted;
  }
}
