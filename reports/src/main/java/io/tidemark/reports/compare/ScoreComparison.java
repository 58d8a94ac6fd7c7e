package io.tidemark.reports.compare;

import io.tidemark.core.text.Text;
import io.tidemark.jmh.results.StreamTradeoff;
import io.tidemark.simulator.tradeoff.Baselines;
import io.tidemark.simulator.tradeoff.Tradeoff.Point;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Judges each policy by its score alone, over the seeds and settings that both runs have. */
final class ScoreComparison {
  private record Key(String workload, long seed, long records, String policy, double value) {
    String curve() {
      return policy + " on " + workload;
    }
  }

  private ScoreComparison() {}

  static FidelityComparison of(
      List<StreamTradeoff> base, List<StreamTradeoff> now, double threshold) {
    Map<Key, Point> after = points(now);
    Map<String, List<Double>> changes = new LinkedHashMap<>();
    points(base)
        .forEach(
            (key, was) -> {
              List<Double> own = changes.computeIfAbsent(key.curve(), curve -> new ArrayList<>());
              Optional.ofNullable(after.get(key)).ifPresent(is -> own.add(logChange(was, is)));
            });
    List<String> losses = new ArrayList<>();
    List<String> missing = new ArrayList<>();
    changes.forEach(
        (curve, logs) -> {
          double mean =
              logs.stream().mapToDouble(log -> log).filter(Double::isFinite).average().orElse(0);
          long scored = logs.stream().filter(Double::isFinite).count();
          long gone = logs.stream().filter(log -> log == Double.POSITIVE_INFINITY).count();
          if (logs.isEmpty()) {
            missing.add("missing in NEW: the score of " + curve);
          } else if (gone > scored) {
            losses.add(curve + " has lost its score at most settings");
          } else if (Math.expm1(mean) > threshold) {
            losses.add("the score of " + curve + " changed by " + Text.change(Math.expm1(mean)));
          }
        });
    return new FidelityComparison(changes.size() - missing.size(), losses, missing, missing);
  }

  /** Infinite if only the earlier one has a score, and NaN if it has none. */
  private static double logChange(Point was, Point is) {
    boolean windows = was.lost() != null && is.lost() != null;
    Double before = windows ? was.score() : was.lagScore();
    Double now = windows ? is.score() : is.lagScore();
    return before == null
        ? Double.NaN
        : now == null ? Double.POSITIVE_INFINITY : Math.log(now / before);
  }

  private static Map<Key, Point> points(List<StreamTradeoff> streams) {
    Map<Key, Point> points = new LinkedHashMap<>();
    for (StreamTradeoff stream : streams) {
      for (Point point : stream.figures().points()) {
        if (!point.policy().equals(Baselines.FIXED.name())) {
          points.put(
              new Key(
                  stream.workload(),
                  stream.seed(),
                  stream.figures().timedRecords(),
                  point.policy(),
                  point.value()),
              point);
        }
      }
    }
    return points;
  }
}
