package io.tidemark.simulator.tradeoff;

import java.util.ArrayList;
import java.util.List;

/**
 * ADWIN, the drift detector of Bifet and Gavaldà (SDM 2007). It keeps a window of values as buckets
 * whose sizes are powers of two, and drops the oldest while two parts differ in their means.
 */
final class Adwin {
  private static final int BUCKETS_OF_A_SIZE = 5;
  private static final int VALUES_BETWEEN_TESTS = 32;
  private static final int SHORTEST_PART = 5;

  private record Bucket(double count, double sum, double squares) {
    Bucket plus(Bucket other) {
      return new Bucket(count + other.count, sum + other.sum, squares + other.squares);
    }
  }

  /** The oldest, and so the largest, first. */
  private final List<Bucket> buckets = new ArrayList<>();

  private long values;

  /** Takes a value, and returns whether the window shrank. A greater delta, up to 1, finds more. */
  boolean drifts(double value, double delta) {
    buckets.add(new Bucket(1, value, value * value));
    int newest = buckets.size() - 1;
    for (int oldest;
        (oldest = newest - BUCKETS_OF_A_SIZE) >= 0
            && buckets.get(oldest).count == buckets.get(newest).count;
        newest = oldest) {
      buckets.set(oldest, buckets.get(oldest).plus(buckets.remove(oldest + 1)));
    }
    boolean due = ++values % VALUES_BETWEEN_TESTS == 0;
    int before = buckets.size();
    while (due && partsDiffer(delta)) {
      buckets.remove(0);
    }
    return buckets.size() < before;
  }

  private boolean partsDiffer(double delta) {
    Bucket all = buckets.stream().reduce(Bucket::plus).orElseThrow();
    double mean = all.sum / all.count;
    double variance = Math.max(0, all.squares / all.count - mean * mean);
    double confidence = StrictMath.log(2 * StrictMath.log(all.count) / delta);
    Bucket older = new Bucket(0, 0, 0);
    for (Bucket bucket : buckets) {
      older = older.plus(bucket);
      double newer = all.count - older.count;
      if (Math.min(older.count, newer) >= SHORTEST_PART) {
        double weight = (1 / older.count + 1 / newer) * confidence;
        double gap = Math.abs(older.sum / older.count - (all.sum - older.sum) / newer);
        if (gap > Math.sqrt(2 * weight * variance) + 2 * weight / 3) {
          return true;
        }
      }
    }
    return false;
  }
}
