package io.tidemark.reports.stats;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.math3.stat.regression.OLSMultipleLinearRegression;

/**
 * The line cost = perBatch + perRecord * size. Each round of forks gets a fit of its own, and the
 * fits are the samples. Errors count relative to the cost, or the largest size would decide alone.
 *
 * @param worstMisfit the greatest relative distance of a size's cost from the line
 */
public record CostModel(Interval perBatch, Interval perRecord, double worstMisfit) {
  /**
   * Fits the forks of each batch size, if there are three sizes or more, in the rounds that had
   * them all.
   */
  public static Optional<CostModel> fit(Map<Double, List<Double>> forksBySize) {
    int rounds = forksBySize.values().stream().mapToInt(List::size).min().orElse(0);
    if (forksBySize.size() < 3 || rounds == 0) {
      return Optional.empty();
    }
    List<Map.Entry<Double, List<Double>>> sizes = List.copyOf(forksBySize.entrySet());
    double[] costs =
        sizes.stream()
            .mapToDouble(s -> Measure.of(s.getValue().subList(0, rounds)).value())
            .toArray();
    double[][] terms = new double[costs.length][];
    Arrays.setAll(terms, i -> new double[] {1 / costs[i], sizes.get(i).getKey() / costs[i]});

    double[] perBatch = new double[rounds];
    double[] perRecord = new double[rounds];
    for (int round = 0; round < rounds; round++) {
      double[] observed = new double[costs.length];
      for (int i = 0; i < costs.length; i++) {
        observed[i] = sizes.get(i).getValue().get(round) / costs[i];
      }
      OLSMultipleLinearRegression regression = new OLSMultipleLinearRegression();
      regression.setNoIntercept(true);
      regression.newSampleData(observed, terms);
      double[] line = regression.estimateRegressionParameters();
      perBatch[round] = line[0];
      perRecord[round] = line[1];
    }
    Interval fixed = Estimate.of(perBatch).interval();
    Interval slope = Estimate.of(perRecord).interval();
    double misfit =
        Arrays.stream(terms)
            .mapToDouble(t -> Math.abs(fixed.value() * t[0] + slope.value() * t[1] - 1))
            .max()
            .orElseThrow();
    return Optional.of(new CostModel(fixed, slope, misfit));
  }
}
