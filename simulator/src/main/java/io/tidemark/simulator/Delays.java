package io.tidemark.simulator;

import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Counts how long after its end each window closed. The delays are exact while there are few
 * different ones, as with any tick. Past that they keep ten bits, which is within 0.2%.
 */
final class Delays {
  private static final int MOST_EXACT = 1 << 17;
  private static final int ROUNDED_BITS = 10;

  private Long2LongOpenHashMap counts = new Long2LongOpenHashMap();
  private boolean rounded;
  private long closed;
  private double sum;

  void add(long delay, long windows) {
    closed += windows;
    sum += (double) delay * (double) windows;

    count(delay, windows);
    if (counts.size() > MOST_EXACT) {
      Long2LongOpenHashMap exact = counts;
      counts = new Long2LongOpenHashMap();
      rounded = true;
      exact.long2LongEntrySet().forEach(entry -> count(entry.getLongKey(), entry.getLongValue()));
    }
  }

  /** The sum of the delays. */
  double sum() {
    return sum;
  }

  long closed() {
    return closed;
  }

  /** The least delay and then each percentile by nearest rank; empty if no window closed. */
  List<Long> percentiles() {
    long[] delays = counts.keySet().toLongArray();
    Arrays.sort(delays);
    List<Long> percentiles = new ArrayList<>();
    long seen = 0;
    for (long delay : delays) {
      seen += counts.get(delay);
      while (100 * seen >= percentiles.size() * closed) {
        percentiles.add(delay);
      }
    }
    return List.copyOf(percentiles);
  }

  private void count(long delay, long windows) {
    int lowBits = Long.SIZE - Long.numberOfLeadingZeros(Math.abs(delay)) - ROUNDED_BITS;
    counts.addTo(rounded && lowBits > 0 ? delay >> lowBits << lowBits : delay, windows);
  }
}
