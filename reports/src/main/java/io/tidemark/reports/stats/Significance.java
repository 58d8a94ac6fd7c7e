package io.tidemark.reports.stats;

import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** Keeps the chance of any false finding among many comparisons within {@link #LEVEL}. */
public final class Significance {
  public static final double LEVEL = 0.05;

  /** Below this many forks a test of a whole grid misses most real changes. */
  public static final int ENOUGH_FORKS = 5;

  private Significance() {}

  /** Holm's adjusted p-values, in the ratios' order. A ratio that cannot be tested gets NaN. */
  public static double[] adjusted(List<Measure> ratios) {
    return holm(ratios.stream().mapToDouble(Measure::pValue).toArray());
  }

  static double[] holm(double[] pValues) {
    List<Integer> rising =
        IntStream.range(0, pValues.length)
            .filter(i -> !Double.isNaN(pValues[i]))
            .boxed()
            .sorted(Comparator.comparingDouble(i -> pValues[i]))
            .toList();
    double[] adjusted = pValues.clone();
    double floor = 0;
    int left = rising.size();
    for (int i : rising) {
      floor = Math.max(floor, Math.min(1, pValues[i] * left--));
      adjusted[i] = floor;
    }
    return adjusted;
  }
}
