package io.tidemark.reports.results;

import java.util.List;
import java.util.Map;

/** One of JMH's units, such as us/op or ops/s. */
public record ScoreUnit(String name, double nanos, boolean throughput) {
  private static final Map<String, Double> NANOS =
      Map.of("ns", 1.0, "us", 1e3, "ms", 1e6, "s", 1e9, "min", 6e10, "hr", 36e11, "day", 864e11);

  /** {@code path} is where the name stands in its file. */
  static ScoreUnit named(String name, String path) {
    boolean throughput = name.startsWith("ops/");
    Double nanos = NANOS.get(throughput ? name.substring(4) : name.replaceFirst("/op$", ""));
    if (nanos == null) {
      throw new IllegalArgumentException(
          path + " is " + name + ", not a unit such as ns/op or ops/s");
    }
    return new ScoreUnit(name, nanos, throughput);
  }

  /** A score in this unit, as nanoseconds an operation. */
  public double toNanos(double score) {
    return throughput ? nanos / score : nanos * score;
  }

  /** Nanoseconds an operation, as a score in this unit. */
  public double fromNanos(double cost) {
    return throughput ? nanos / cost : cost / nanos;
  }

  /** Each fork's mean in nanoseconds an operation. A fork with no positive mean is left out. */
  List<Double> forkCosts(List<List<Double>> iterationsByFork) {
    return positive(iterationsByFork.stream().map(fork -> toNanos(mean(fork))).toList());
  }

  /** The mean of the values that are numbers, or NaN. */
  static double mean(List<Double> values) {
    return values.stream()
        .mapToDouble(v -> v)
        .filter(Double::isFinite)
        .average()
        .orElse(Double.NaN);
  }

  static List<Double> positive(List<Double> values) {
    return values.stream().filter(v -> Double.isFinite(v) && v > 0).toList();
  }
}
