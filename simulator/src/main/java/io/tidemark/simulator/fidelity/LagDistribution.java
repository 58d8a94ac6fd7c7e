package io.tidemark.simulator.fidelity;

import org.HdrHistogram.Histogram;
import org.HdrHistogram.HistogramIterationValue;

/** Signed lags in bounded memory. A histogram holds no negative value, so each sign has its own. */
final class LagDistribution {
  private static final int DIGITS = 3;

  private final Histogram behind = new Histogram(DIGITS);
  private final Histogram ahead = new Histogram(DIGITS);
  private double sum;
  private long max = Long.MIN_VALUE;

  void add(long lag) {
    (lag < 0 ? ahead : behind).recordValue(Math.abs(lag));
    sum += (double) lag;
    max = Math.max(max, lag);
  }

  double mean() {
    return count() == 0 ? 0 : sum / (double) count();
  }

  long max() {
    return count() == 0 ? 0 : max;
  }

  /** The nearest-rank percentile, rounded up to the end of its bucket. */
  long p99() {
    if (count() == 0) {
      return 0;
    }
    long rank = count() - count() / 100;
    long negative = ahead.getTotalCount();
    long lag =
        rank <= negative
            ? -ahead.lowestEquivalentValue(atRank(ahead, negative - rank + 1))
            : atRank(behind, rank - negative);
    return Math.min(lag, max);
  }

  private long count() {
    return behind.getTotalCount() + ahead.getTotalCount();
  }

  private static long atRank(Histogram histogram, long rank) {
    for (HistogramIterationValue bucket : histogram.recordedValues()) {
      if (bucket.getTotalCountToThisValue() >= rank) {
        return bucket.getValueIteratedTo();
      }
    }
    throw new IllegalStateException("no value has rank " + rank);
  }
}
