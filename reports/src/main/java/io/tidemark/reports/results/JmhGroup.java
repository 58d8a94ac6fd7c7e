package io.tidemark.reports.results;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Finds the methods of a {@code @Group}. JMH lists them among the secondary metrics, where
 * {@code @AuxCounters} look just the same. Only the methods make up the group's score.
 */
final class JmhGroup {
  private static final Pattern METHOD_NAME =
      Pattern.compile("\\p{javaJavaIdentifierStart}\\p{javaJavaIdentifierPart}*");
  private static final double ROUNDING = 1e-6;

  /** Beyond this many metrics there are too many subsets to try. */
  private static final int MOST_SEARCHED = 16;

  private JmhGroup() {}

  /** Returns the methods by name, or none if the benchmark is no group. */
  static Map<String, JmhMetric> methods(
      JmhMetric whole, Map<String, JmhMetric> secondary, boolean throughput) {
    Map<String, JmhMetric> parts = new LinkedHashMap<>(secondary);
    parts.keySet().removeIf(name -> !METHOD_NAME.matcher(name).matches());
    parts.values().removeIf(part -> !Objects.equals(part.scoreUnit(), whole.scoreUnit()));
    double[] scores = parts.values().stream().mapToDouble(JmhMetric::total).toArray();
    if (throughput) {
      List<String> names = List.copyOf(parts.keySet());
      parts.keySet().retainAll(summands(scores, whole.total()).mapToObj(names::get).toList());
    } else if (!isAMean(whole.total(), scores)) {
      parts.clear();
    }
    return parts.size() < 2 ? Map.of() : parts;
  }

  /** Throughputs add up. Returns the indexes of those that come closest, if they do. */
  private static IntStream summands(double[] scores, double total) {
    if (scores.length > MOST_SEARCHED) {
      return IntStream.range(0, scores.length);
    }
    int best = 0;
    double leastMiss = ROUNDING * total;
    for (int subset = 1; subset < 1 << scores.length; subset++) {
      double miss = Math.abs(members(subset).mapToDouble(i -> scores[i]).sum() - total);
      if (Integer.bitCount(subset) > 1 && miss < leastMiss) {
        best = subset;
        leastMiss = miss;
      }
    }
    return members(best);
  }

  private static IntStream members(int subset) {
    return IntStream.range(0, MOST_SEARCHED).filter(i -> (subset >> i & 1) == 1);
  }

  /** Times are averaged, with weights that the file does not give. */
  private static boolean isAMean(double mean, double[] scores) {
    return IntStream.range(0, scores.length).anyMatch(i -> scores[i] <= mean)
        && IntStream.range(0, scores.length).anyMatch(i -> scores[i] >= mean);
  }
}
