package io.tidemark.reports.results;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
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
  private static final Pattern METHOD_NAME =
      Pattern.compile("\\p{javaJavaIdentifierStart}\\p{javaJavaIdentifierPart}*");
  private static final double ROUNDING = 1e-6;

  /** Beyond this many metrics there are too many subsets to try. */
  private static final int MOST_SEARCHED = 16;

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

  /**
   * Returns the methods of a {@code @Group} by name, or none if this is no group's score. JMH lists
   * them among the secondary metrics, where {@code @AuxCounters} look just the same. Only the
   * methods make up the group's score.
   */
  Map<String, JmhMetric> methods(Map<String, JmhMetric> secondary, boolean throughput) {
    Map<String, JmhMetric> parts = new LinkedHashMap<>(secondary);
    parts.keySet().removeIf(name -> !METHOD_NAME.matcher(name).matches());
    parts.values().removeIf(part -> !Objects.equals(part.scoreUnit(), scoreUnit));
    double[] scores = parts.values().stream().mapToDouble(JmhMetric::total).toArray();
    if (throughput) {
      List<String> names = List.copyOf(parts.keySet());
      parts.keySet().retainAll(summands(scores, total()).mapToObj(names::get).toList());
    } else if (!isAMean(total(), scores)) {
      parts.clear();
    }
    return parts.size() < 2 ? Map.of() : parts;
  }

  /** Throughputs add up. Returns the indexes of those that come closest, if they do. */
  private static IntStream summands(double[] scores, double total) {
    if (scores.length > MOST_SEARCHED) {
      return IntStream.range(0, scores.length);
    }
    BitSet best = new BitSet();
    double leastMiss = ROUNDING * total;
    for (long bits = 1; bits < 1 << scores.length; bits++) {
      BitSet subset = BitSet.valueOf(new long[] {bits});
      double miss = Math.abs(subset.stream().mapToDouble(i -> scores[i]).sum() - total);
      if (subset.cardinality() > 1 && miss < leastMiss) {
        best = subset;
        leastMiss = miss;
      }
    }
    return best.stream();
  }

  /** Times are averaged, with weights that the file does not give. */
  private static boolean isAMean(double mean, double[] scores) {
    return IntStream.range(0, scores.length).anyMatch(i -> scores[i] <= mean)
        && IntStream.range(0, scores.length).anyMatch(i -> scores[i] >= mean);
  }
}
