package io.tidemark.jmh.paired;

import io.tidemark.jmh.internal.TurnFigure;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.profile.InternalProfiler;
import org.openjdk.jmh.results.AggregationPolicy;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.ScalarResult;

/**
 * Reports each cell of a {@link PairedBenchmark} as secondary results. It is a profiler because
 * JMH's counters are fixed fields, and the cells are not. JMH calls it from one thread.
 */
public final class TurnProfiler implements InternalProfiler {
  private static volatile List<Map<TurnFigure, Double>> lastIteration = List.of();

  static void publish(List<Map<TurnFigure, Double>> cells) {
    lastIteration = cells;
  }

  @Override
  public String getDescription() {
    return "The cost of each cell of PairedBenchmark";
  }

  @Override
  public void beforeIteration(BenchmarkParams benchmark, IterationParams iteration) {
    publish(List.of());
  }

  @Override
  public List<ScalarResult> afterIteration(
      BenchmarkParams benchmark, IterationParams iteration, IterationResult result) {
    List<Map<TurnFigure, Double>> cells = lastIteration;
    List<ScalarResult> results = new ArrayList<>();
    for (int cell = 0; cell < cells.size(); cell++) {
      for (Map.Entry<TurnFigure, Double> entry : cells.get(cell).entrySet()) {
        TurnFigure figure = entry.getKey();
        results.add(
            new ScalarResult(
                figure.label(cell), entry.getValue(), figure.unit(), AggregationPolicy.AVG));
      }
    }
    return results;
  }
}
