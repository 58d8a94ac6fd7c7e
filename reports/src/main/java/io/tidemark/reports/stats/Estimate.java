package io.tidemark.reports.stats;

import org.apache.commons.math3.distribution.TDistribution;
import org.apache.commons.math3.stat.StatUtils;

/**
 * A mean of samples, or a sum or difference of independent means, with Student's t for its error.
 * Degrees of freedom combine by Welch and Satterthwaite's rule, so no equal variances are assumed.
 *
 * @param variance of the mean; NaN with fewer than two samples
 */
record Estimate(double mean, double variance, double freedom) {
  static Estimate of(double[] samples) {
    int n = samples.length;
    return new Estimate(
        StatUtils.mean(samples), n < 2 ? Double.NaN : StatUtils.variance(samples) / n, n - 1.0);
  }

  Estimate plus(Estimate other) {
    double sum = variance + other.variance;
    double spread = variance * variance / freedom + other.variance * other.variance / other.freedom;
    return new Estimate(
        mean + other.mean, sum, spread > 0 ? sum * sum / spread : freedom + other.freedom);
  }

  Estimate times(double factor) {
    return new Estimate(factor * mean, factor * factor * variance, freedom);
  }

  Interval interval() {
    double margin = margin(Significance.LEVEL);
    return new Interval(mean, mean - margin, mean + margin);
  }

  /** How far from 0 the mean must lie to be significant at this two-sided level. */
  double margin(double level) {
    return Double.isNaN(variance)
        ? Double.NaN
        : student().inverseCumulativeProbability(1 - level / 2) * Math.sqrt(variance);
  }

  /** Two-sided, against a true mean of 0. */
  double pValue() {
    if (Double.isNaN(variance)) {
      return Double.NaN;
    }
    if (variance == 0) {
      return Math.abs(mean) < 1e-12 ? 1 : 0;
    }
    return 2 * student().cumulativeProbability(-Math.abs(mean) / Math.sqrt(variance));
  }

  /** Without a random generator, which only sampling needs and which is slow to seed. */
  private TDistribution student() {
    return new TDistribution(null, freedom);
  }
}
