package io.tidemark.jmh.run;

import io.tidemark.core.block.Records;
import io.tidemark.jmh.batch.Streams;
import io.tidemark.jmh.results.StreamTradeoff;
import io.tidemark.jmh.results.StreamTradeoff.AtOneTarget;
import io.tidemark.simulator.engine.Engine;
import io.tidemark.simulator.engine.Job;
import io.tidemark.simulator.tradeoff.Baselines;
import io.tidemark.simulator.tradeoff.Tradeoff;
import io.tidemark.simulator.tradeoff.TradeoffMeter;
import io.tidemark.simulator.window.FixedWindows;
import io.tidemark.simulator.workload.DriftingWorkload;
import io.tidemark.simulator.workload.EventStream;
import io.tidemark.strategies.plugin.Plugin;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.IntStream;

/** Loss against delay for the baselines and a run's approximate plug-ins. */
final class TradeoffGrid {
  private static final BigDecimal TARGET = new BigDecimal("0.01");

  final List<StreamTradeoff> curves = new ArrayList<>();
  final List<AtOneTarget> atOneTarget = new ArrayList<>();

  private final List<Plugin> plugins;
  private final long firstSeed;

  /** Measures the recording, or the drifting workloads. */
  TradeoffGrid(BenchRequest request) {
    plugins = request.plugins().all().stream().filter(Plugin::isApproximate).toList();
    firstSeed = request.seed();
    Recording recording = request.recording();
    Job job = Job.of(Engine.TIDEMARK, null);
    job = job.withConfig(job.config().withMinAdvance(Duration.ZERO));
    if (recording != null) {
      Job bounded = job.withBoundMillis(recording.maxLatenessMillis());
      measure(Streams.TRACE, List.of(recording.stream()), bounded);
      return;
    }
    boolean smoke = request.profile() == Profile.SMOKE;
    for (DriftingWorkload workload : DriftingWorkload.values()) {
      if (request.workloads().isEmpty() || request.workloads().contains(workload.label())) {
        measure(
            workload.label(),
            IntStream.range(0, smoke ? 2 : 5)
                .mapToObj(n -> workload.generate(smoke ? 10_000 : 100_000, firstSeed + n))
                .toList(),
            job.withWindows(FixedWindows.tumbling(StreamTradeoff.WINDOW_MILLIS)));
      }
    }
  }

  private void measure(String workload, List<EventStream> streams, Job job) {
    long seed = firstSeed;
    List<Records> records = streams.stream().map(EventStream::records).toList();
    var policies = Baselines.and(plugins);
    for (Tradeoff found :
        TradeoffMeter.sweep(
            records, job, Job.USUAL_INTERVAL, policies, OptionalLong.empty(), share -> {})) {
      curves.add(new StreamTradeoff(workload, seed++, found));
    }
    atOneTarget.add(
        new AtOneTarget(workload, TradeoffMeter.atShare(records.get(0), job, TARGET, plugins)));
  }
}
