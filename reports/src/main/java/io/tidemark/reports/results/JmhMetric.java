package io.tidemark.reports.results;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One metric of a JMH benchmark, in its own unit.
 *
 * @param rawData by fork and iteration
 * @param rawDataHistogram in sample mode: by fork and iteration, pairs of a time and its count
 */
@SuppressWarnings("ArrayRecordComponent") // Histograms are large, and never compared.
record JmhMetric(
    @Nullable Double score,
    @Nullable String scoreUnit,
    @Nullable List<List<Double>> rawData,
    double @Nullable [][][][] rawDataHistogram) {

  record Fork(double mean, int iterations, double p50, double p99) {}

  double total() {
    return Objects.requireNonNullElse(score, Double.NaN);
  }

  List<Fork> forks() {
    if (rawDataHistogram != null && rawDataHistogram.length > 0) {
      return Stream.of(rawDataHistogram).map(JmhMetric::sampled).toList();
    }
    List<List<Double>> forks =
        rawData == null || rawData.isEmpty() ? List.of(List.of(total())) : rawData;
    return forks.stream()
        .map(fork -> new Fork(ScoreUnit.mean(fork), fork.size(), Double.NaN, Double.NaN))
        .toList();
  }

  private static Fork sampled(double[][][] iterations) {
    List<double[]> pairs =
        Stream.of(iterations).flatMap(Stream::of).collect(Collectors.toCollection(ArrayList::new));
    if (pairs.stream().anyMatch(pair -> pair.length != 2 || pair[1] < 0)) {
      throw new IllegalArgumentException("rawDataHistogram holds what is not a time and a count");
    }
    pairs.sort(Comparator.comparingDouble(pair -> pair[0]));
    double samples = pairs.stream().mapToDouble(pair -> pair[1]).sum();
    return new Fork(
        pairs.stream().mapToDouble(pair -> pair[0] * pair[1]).sum() / samples,
        iterations.length,
        timeAt(0.5 * samples, pairs),
        timeAt(0.99 * samples, pairs));
  }

  private static double timeAt(double rank, List<double[]> rising) {
    double seen = 0;
    for (double[] pair : rising) {
      if ((seen += pair[1]) >= rank) {
        return pair[0];
      }
    }
    return Double.NaN;
  }
}
