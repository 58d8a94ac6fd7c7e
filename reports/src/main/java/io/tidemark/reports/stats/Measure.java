package io.tidemark.reports.stats;

import java.util.List;
import java.util.stream.IntStream;

/**
 * A cost, or a ratio of costs, with its uncertainty. The samples are forks, because iterations of
 * one JVM share its compiled code and its memory layout. The sums are done on logarithms, so the
 * value is a geometric mean, intervals stay above 0, and a/b is the inverse of b/a.
 */
public final class Measure {
  private final Estimate logarithm;

  private Measure(Estimate logarithm) {
    this.logarithm = logarithm;
  }

  /** From one positive value a fork. With no fork, every figure is NaN. */
  public static Measure of(List<Double> forks) {
    return new Measure(Estimate.of(forks.stream().mapToDouble(Math::log).toArray()));
  }

  /** A ratio from forks that each measured both sides, so that what they share cancels. */
  public static Measure ofPairs(List<Double> dividends, List<Double> divisors) {

    return of(
        IntStream.range(0, divisors.size())
            .mapToObj(fork -> dividends.get(fork) / divisors.get(fork))
            .toList());
  }

  /** The geometric mean of one or more independent measures. */
  public static Measure mean(List<Measure> measures) {
    Estimate sum = measures.stream().map(m -> m.logarithm).reduce(Estimate::plus).orElseThrow();
    return new Measure(sum.times(1.0 / measures.size()));
  }

  /** This divided by an independent measure. */
  public Measure over(Measure other) {
    return new Measure(logarithm.plus(other.logarithm.times(-1)));
  }

  public double value() {
    return Math.exp(logarithm.mean());
  }

  public Interval interval() {
    return logarithm.interval().map(Math::exp);
  }

  /** For a ratio: the two-sided t-test against 1. NaN with fewer than two forks on a side. */
  public double pValue() {
    return logarithm.pValue();
  }

  /** The least relative change that would be significant at this level, given the noise. */
  public double resolution(double level) {
    return Math.expm1(logarithm.margin(level));
  }
}
