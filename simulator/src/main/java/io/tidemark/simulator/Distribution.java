package io.tidemark.simulator;

import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Counts lengths of time, which may be negative. They are exact while there are few different ones,
 * as with any tick. Past that they keep ten bits, which is within 0.2%. One thread uses an
 * instance.
 */
public final class Distribution {
  private static final int MOST_EXACT = 1 << 17;
  private static final int ROUNDED_BITS = 10;

  private Long2LongOpenHashMap counts = new Long2LongOpenHashMap();
  private boolean rounded;
  private long total;
  private double sum;

  /** Counts a value so many times. */
  public void add(long value, long times) {
    total += times;
    sum += (double) value * (double) times;

    count(value, times);
    if (counts.size() > MOST_EXACT) {
      Long2LongOpenHashMap exact = counts;
      counts = new Long2LongOpenHashMap();
      rounded = true;
      exact.long2LongEntrySet().forEach(entry -> count(entry.getLongKey(), entry.getLongValue()));
    }
  }

  /** Returns the exact sum of the values. */
  public double sum() {
    return sum;
  }

  /** Returns how many values there are. */
  public long total() {
    return total;
  }

  /** Returns the least value and then each percentile by nearest rank, if there are values. */
  public List<Long> percentiles() {
    long[] values = counts.keySet().toLongArray();
    Arrays.sort(values);
    List<Long> percentiles = new ArrayList<>();
    long seen = 0;
    for (long value : values) {
      seen += counts.get(value);
      while (100 * seen >= percentiles.size() * total) {
        percentiles.add(value);
      }
    }
    return List.copyOf(percentiles);
  }

  private void count(long value, long times) {
    int lowBits = Long.SIZE - Long.numberOfLeadingZeros(Math.abs(value)) - ROUNDED_BITS;
    counts.addTo(rounded && lowBits > 0 ? value >> lowBits << lowBits : value, times);
  }
}
