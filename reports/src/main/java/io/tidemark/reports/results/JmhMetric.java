package io.tidemark.reports.results;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;

/**
 * One metric of a JMH benchmark. Its raw scores, which are nearly all of a large file, shrink to a
 * few figures a fork as they are read.
 */
final class JmhMetric {
  /** In the file's unit. */
  record Fork(double mean, int iterations, double p50, double p99) {}

  private final ObjectNode smallValues = JsonNodeFactory.instance.objectNode();
  private final Json facts;
  private final List<Fork> timed = new ArrayList<>();
  private final List<Fork> sampled = new ArrayList<>();

  JmhMetric(JsonCursor json) throws IOException {
    facts = new Json(smallValues, json.file(), json.path());
    json.forEachField(
        name -> {
          switch (name) {
            case "rawData" -> json.forEachElement(() -> timed.add(timedFork(json)));
            case "rawDataHistogram" -> json.forEachElement(() -> sampled.add(sampledFork(json)));
            default -> smallValues.set(name, json.tree().node());
          }
        });
  }

  ScoreUnit unit() {
    return ScoreUnit.read(facts.get("scoreUnit"));
  }

  boolean hasUnitOf(JmhMetric other) {
    return smallValues.path("scoreUnit").equals(other.smallValues.path("scoreUnit"));
  }

  double score() {
    return facts.get("score").numberOrNaN();
  }

  List<Fork> forks() {
    List<Fork> forks = sampled.isEmpty() ? timed : sampled;
    return forks.isEmpty()
        ? List.of(new Fork(facts.get("score").number(), 1, Double.NaN, Double.NaN))
        : forks;
  }

  /** A list of scores, or a single one. */
  private static Fork timedFork(JsonCursor json) throws IOException {
    DoubleSummaryStatistics scores = new DoubleSummaryStatistics();
    JsonCursor.Element score =
        () -> {
          double value = json.numberOrNaN();
          if (!Double.isNaN(value)) {
            scores.accept(value);
          }
        };
    int iterations = 1;
    if (json.atList()) {
      iterations = json.forEachElement(score);
    } else {
      score.read();
    }
    return new Fork(scores.getSum() / scores.getCount(), iterations, Double.NaN, Double.NaN);
  }

  private static Fork sampledFork(JsonCursor json) throws IOException {
    Histogram samples = Histogram.read(json);
    return new Fork(
        samples.mean(), samples.iterations(), samples.percentile(0.5), samples.percentile(0.99));
  }
}
