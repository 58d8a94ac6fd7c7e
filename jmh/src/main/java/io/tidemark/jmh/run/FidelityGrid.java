package io.tidemark.jmh.run;

import io.tidemark.core.WatermarkConfig;
import io.tidemark.jmh.batch.Streams;
import io.tidemark.jmh.experiment.Replays;
import io.tidemark.jmh.results.Names;
import io.tidemark.jmh.results.StreamFidelity;
import io.tidemark.jmh.results.StreamFreshness;
import io.tidemark.simulator.workload.Workload;
import io.tidemark.strategies.plugin.Plugins;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The streams that a run replays. Replaying is cheap, so every profile covers every workload. */
final class FidelityGrid {
  private record Point(int batchSize, double lateRate) {}

  private FidelityGrid() {}

  static List<StreamFidelity> replay(BenchRequest request, List<PlannedCell> timed) {
    Recording recording = request.recording();
    Set<Point> points = new LinkedHashSet<>();
    if (recording == null) {
      CellPlan.ALL_SIZES.forEach(size -> points.add(new Point(size, CellPlan.DEFAULT_RATE)));
      CellPlan.ALL_RATES.forEach(rate -> points.add(new Point(CellPlan.DEFAULT_SIZE, rate)));
    }
    timed.stream()
        .filter(cell -> cell.benchmark().equals(Names.BATCH_COST))
        .map(
            cell ->
                new Point(
                    Integer.parseInt(cell.param("batchSize", "")),
                    Double.parseDouble(cell.param("lateRate", ""))))
        .forEach(points::add);
    if (recording != null) {
      WatermarkConfig config =
          Streams.config(
              Streams.TRACE, recording.maxLatenessMillis(), recording.minAdvanceMillis());
      return points.stream()
          .map(
              at ->
                  Replays.fidelity(
                      Streams.TRACE,
                      0,
                      recording.stream(),
                      at.batchSize,
                      config,
                      request.plugins()))
          .toList();
    }
    return List.of(Workload.values()).stream()
        .flatMap(workload -> points.stream().map(at -> generated(workload, at, request.plugins())))
        .toList();
  }

  static List<StreamFreshness> lateAgainstLag(BenchRequest request) {
    Recording recording = request.recording();
    if (recording == null) {
      return Replays.freshnessOfDrifting(request.plugins());
    }
    Duration cap = Duration.ofMillis(recording.maxLatenessMillis());
    return List.of(Replays.freshness(Streams.TRACE, recording.stream(), cap, request.plugins()));
  }

  private static StreamFidelity generated(Workload workload, Point at, Plugins plugins) {
    WatermarkConfig config = Streams.config();
    return Replays.fidelity(
        workload.label(),
        at.lateRate,
        Streams.generated(workload, at.batchSize, at.lateRate, config),
        at.batchSize,
        config,
        plugins);
  }
}
