package io.tidemark.jmh.run;

import io.tidemark.core.WatermarkConfig;
import io.tidemark.jmh.batch.Streams;
import io.tidemark.jmh.experiment.Replays;
import io.tidemark.jmh.results.Names;
import io.tidemark.jmh.results.StreamFidelity;
import io.tidemark.simulator.workload.EventStream;
import io.tidemark.simulator.workload.Workloads;
import java.util.ArrayList;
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
    List<String> workloads =
        request.workloads().isEmpty() ? Workloads.bounded() : request.workloads();
    List<StreamFidelity> replays = new ArrayList<>();
    for (String workload : recording == null ? workloads : List.of(Streams.TRACE)) {
      boolean ownRate = !Workloads.bounded().contains(workload);
      points.stream()
          .map(at -> ownRate ? new Point(at.batchSize, 0) : at)
          .distinct()
          .forEach(at -> replays.add(replay(request, workload, at)));
    }
    return replays;
  }

  private static StreamFidelity replay(BenchRequest request, String workload, Point at) {
    Recording recording = request.recording();
    WatermarkConfig config =
        recording == null
            ? Streams.config()
            : Streams.config(workload, recording.maxLatenessMillis(), recording.minAdvanceMillis());
    EventStream stream =
        recording == null
            ? Streams.generated(workload, at.batchSize, at.lateRate, config, request.seed())
            : recording.stream();
    return Replays.fidelity(
        workload,
        at.lateRate,
        stream,
        at.batchSize,
        config,
        request.variants().settings(),
        request.plugins());
  }
}
