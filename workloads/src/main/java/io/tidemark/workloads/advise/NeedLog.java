package io.tidemark.workloads.advise;

import io.tidemark.workloads.internal.SpillFile;
import io.tidemark.workloads.internal.Tape;
import java.io.Closeable;
import java.io.IOException;
import java.util.Arrays;

/**
 * Each record's <i>need</i>: the least bound that keeps it. A record is lost exactly when its need
 * exceeds the bound, so every answer is a count or a quantile of this log. Only needs above 0 take
 * room, about 3 bytes each: the distance from the entry before, and the need.
 */
final class NeedLog implements Closeable {
  private static final int DIGIT_BITS = 16;
  private static final int DIGITS = 1 << DIGIT_BITS;

  private interface Visitor {
    void visit(int stretch, long need);
  }

  private final SpillFile file = new SpillFile();
  private final Tape entries;
  private long records;
  private long lastIndex;
  private long max;

  NeedLog() {
    this(1 << 20);
  }

  NeedLog(int blockBytes) {
    entries = new Tape(file, blockBytes);
  }

  /** Takes the next record's need. */
  void add(long need) throws IOException {
    if (need > 0) {
      entries.put(records - lastIndex);
      entries.put(need);
      lastIndex = records;
      max = Math.max(max, need);
    }
    records++;
  }

  long records() {
    return records;
  }

  long max() {
    return max;
  }

  /** The least bound that loses at most the share of all records. */
  long leastBound(Target target) throws IOException {
    return leastBounds(target, 0, records)[0];
  }

  /**
   * The same for each stretch between two edges, which are indexes of records. It is found 16 bits
   * a scan, from the top, so needs under a minute take one.
   */
  long[] leastBounds(Target target, long... edges) throws IOException {
    long[] found = new long[edges.length - 1];
    long[] toPass = new long[found.length];
    Arrays.setAll(toPass, i -> target.allowedOf(edges[i + 1] - edges[i]));
    int topBit = Long.SIZE - 1 - Long.numberOfLeadingZeros(max | 1);
    for (int shift = topBit - topBit % DIGIT_BITS; shift >= 0; shift -= DIGIT_BITS) {
      long[][] counts = countDigits(edges, found, shift);
      for (int i = 0; i < found.length; i++) {
        int digit = DIGITS - 1;
        for (; digit > 0 && counts[i][digit] <= toPass[i]; digit--) {
          toPass[i] -= counts[i][digit];
        }
        found[i] = (found[i] << DIGIT_BITS) | digit;
      }
    }
    return found;
  }

  /** Counts each digit at {@code shift} among the needs whose higher digits are the prefix. */
  private long[][] countDigits(long[] edges, long[] prefixes, int shift) throws IOException {
    long[][] counts = new long[prefixes.length][DIGITS];
    scan(
        edges,
        (stretch, need) -> {
          long digits = need >>> shift;
          if (digits >>> DIGIT_BITS == prefixes[stretch]) {
            counts[stretch][(int) digits & (DIGITS - 1)]++;
          }
        });
    return counts;
  }

  long lostAt(long bound) throws IOException {
    return lostAt(0, new long[] {bound})[0];
  }

  /** How many of the records from this index on each bound loses. The bounds must rise. */
  long[] lostAt(long from, long[] bounds) throws IOException {
    long[] lost = new long[bounds.length];
    scan(
        new long[] {from, records},
        (stretch, need) -> {
          int place = Arrays.binarySearch(bounds, need);
          int greatestBelow = (place < 0 ? -place - 1 : place) - 1;
          if (greatestBelow >= 0) {
            lost[greatestBelow]++;
          }
        });
    for (int i = lost.length - 2; i >= 0; i--) {
      lost[i] += lost[i + 1];
    }
    return lost;
  }

  private void scan(long[] edges, Visitor visitor) throws IOException {
    Tape.Reader reader = entries.read();
    int stretch = 0;
    for (long index = 0; reader.hasNext(); ) {
      index += reader.next();
      long need = reader.next();
      if (index >= edges[edges.length - 1]) {
        return;
      }
      while (index >= edges[stretch + 1]) {
        stretch++;
      }
      if (index >= edges[0]) {
        visitor.visit(stretch, need);
      }
    }
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
