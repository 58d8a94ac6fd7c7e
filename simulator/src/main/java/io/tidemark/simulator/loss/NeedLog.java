package io.tidemark.simulator.loss;

import io.tidemark.core.block.Block;
import io.tidemark.core.block.SpillFile;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongUnaryOperator;
import java.util.stream.IntStream;

/**
 * Each record's <i>need</i>: the least bound that keeps it. A record is lost exactly when its need
 * exceeds the bound, so every answer is a count or a quantile of this log. One thread fills it, and
 * then any may ask. Its file must stay open while it is used.
 */
public final class NeedLog {
  /** The need of a record that no bound keeps. */
  public static final long NEVER = Long.MAX_VALUE;

  private static final int DIGIT_BITS = 16;
  private static final int DIGITS = 1 << DIGIT_BITS;

  private interface Visitor {
    void visit(int stretch, long need);
  }

  private final SpillFile file;
  private final List<SpillFile.Page> pages = new ArrayList<>();
  private final long[] open = new long[Block.CAPACITY];
  private long records;
  private long max;

  /** Starts empty. */
  public NeedLog(SpillFile file) {
    this.file = file;
  }

  /** Takes the next record's need. */
  public void add(long need) {
    max = Math.max(max, need);
    open[(int) (records++ % Block.CAPACITY)] = need;
    if (records % Block.CAPACITY == 0) {
      pages.add(file.write(Block.CAPACITY, open));
    }
  }

  /** Returns the number of records. */
  public long records() {
    return records;
  }

  /** Returns the greatest need. */
  public long max() {
    return max;
  }

  /** Returns the least bound that loses at most this many records. */
  public long leastBound(long allowed) {
    return leastBounds(all -> allowed, 0, records)[0];
  }

  /**
   * Returns the least bound for each stretch between two edges, which are indexes of records.
   *
   * @param allowed gives how many may be lost of a stretch of some length
   */
  public long[] leastBounds(LongUnaryOperator allowed, long... edges) {
    long[] found = new long[edges.length - 1];
    long[] toPass = new long[found.length];
    Arrays.setAll(toPass, i -> allowed.applyAsLong(edges[i + 1] - edges[i]));
    // It is found 16 bits a scan, from the top, so needs under a minute take one.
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

  /** Returns how many records this bound loses. */
  public long lostAt(long bound) {
    return lostAt(0, new long[] {bound})[0];
  }

  /** Returns how many of the records from this index on each bound loses. The bounds must rise. */
  public long[] lostAt(long from, long[] bounds) {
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

  /** Returns the loss from a bound of 0 up to the greatest need, and at one bound among them. */
  public List<Bound> curve(long including) {
    long[] bounds = RoundBounds.fine(max, including);
    long[] lost = lostAt(0, bounds);
    return IntStream.range(0, bounds.length).mapToObj(i -> new Bound(bounds[i], lost[i])).toList();
  }

  /** Counts each digit at {@code shift} among the needs whose higher digits are the prefix. */
  private long[][] countDigits(long[] edges, long[] prefixes, int shift) {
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

  /** Visits the needs above 0. */
  private void scan(long[] edges, Visitor visitor) {
    long[] read = new long[Block.CAPACITY];
    long[] needs = open;
    int stretch = 0;
    for (long index = edges[0]; index < edges[edges.length - 1]; index++) {
      int page = (int) (index / Block.CAPACITY);
      int at = (int) (index % Block.CAPACITY);
      if (at == 0 || index == edges[0]) {
        needs = page < pages.size() ? read : open;
        if (page < pages.size()) {
          file.read(pages.get(page), read);
        }
      }
      while (index >= edges[stretch + 1]) {
        stretch++;
      }
      if (needs[at] > 0) {
        visitor.visit(stretch, needs[at]);
      }
    }
  }
}
