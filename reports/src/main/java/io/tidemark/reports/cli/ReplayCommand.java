package io.tidemark.reports.cli;

import static io.tidemark.reports.cli.Failures.require;

import io.tidemark.advisor.cause.Diagnosis;
import io.tidemark.core.StrategyFactory;
import io.tidemark.core.WatermarkConfig;
import io.tidemark.core.block.Parallel;
import io.tidemark.core.text.Text;
import io.tidemark.reports.table.Table;
import io.tidemark.reports.trace.Gate;
import io.tidemark.reports.trace.ReplayReport;
import io.tidemark.simulator.Outcome;
import io.tidemark.simulator.Prediction;
import io.tidemark.simulator.Simulation;
import io.tidemark.simulator.engine.Engine.Feature;
import io.tidemark.simulator.engine.Job;
import io.tidemark.simulator.fidelity.Fidelity;
import io.tidemark.simulator.fidelity.FidelityMeter;
import io.tidemark.simulator.loss.Target;
import io.tidemark.simulator.tradeoff.TradeoffMeter;
import io.tidemark.strategies.plugin.Plugin;
import io.tidemark.traces.Trace;
import io.tidemark.traces.source.ReadOptions;
import java.io.IOException;
import java.io.PrintWriter;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Replays a recording through every strategy, and through the windows of an engine. */
@Command(
    name = "replay",
    description =
        "Replays a recording: what an engine's windows drop, and what each strategy gets wrong.",
    sortOptions = false)
final class ReplayCommand extends TraceCommand<ReplayReport> {
  /**
   * The share at which approximate plug-ins are set beside the adaptive bounds, if the user names
   * none.
   */
  private static final BigDecimal BESIDE_PLUGINS = new BigDecimal("0.01");

  @Option(
      names = "--max-lateness",
      paramLabel = "D",
      description =
          "The disorder that is tolerated, such as 250ms or 5s: Flink's bound, Spark's delay, Kafka Streams' grace. Default: 60s.")
  private Duration maxLateness = WatermarkConfig.defaults().maxLateness();

  @Option(
      names = "--max-late",
      paramLabel = "SHARE",
      converter = ShareConverter.class,
      description =
          "Exits with 1 if the live job loses more than this share, such as 0.1%%, or the trace cannot tell.")
  private @Nullable BigDecimal maxLate;

  @Option(
      names = "--min-advance",
      paramLabel = "D",
      description = "The watermark takes only steps greater than this. Default: 100ms.")
  private Duration minAdvance = WatermarkConfig.defaults().minAdvance();

  @Option(
      names = "--max-future-skew",
      paramLabel = "D",
      description = "Sets aside times further than this ahead of arrival. Needs --arrival-column.")
  private @Nullable Duration maxFutureSkew;

  @Option(names = "--batch-size", paramLabel = "N", description = "Records a batch. Default: 1000.")
  private int batchSize = Job.DEFAULT_BATCH_SIZE;

  @Option(
      names = "--adaptive",
      paramLabel = "SHARE",
      converter = ShareConverter.class,
      description =
          "Also tries a bound that tunes itself to this late share, such as 1%%, up to --max-lateness.")
  private @Nullable BigDecimal adaptive;

  @Mixin private PluginOptions pluginOptions = new PluginOptions();

  @Option(
      names = "--late-out",
      paramLabel = "CSV",
      description = "Writes the line number and time of each late record here.")
  private @Nullable Path lateOut;

  @Override
  ReplayReport analyse(ReadOptions options, Output output) throws IOException {
    require(batchSize >= 1, "--batch-size must be at least 1: " + batchSize);
    require(
        adaptive == null || (adaptive.signum() > 0 && adaptive.doubleValue() < 1),
        "--adaptive must be above 0% and below 100%; advise --max-late 0% finds the bound that makes nothing late");
    Job reference = Job.reference(config(), batchSize);
    List<Job> jobs = engineOptions.jobs(windowOptions.windows(), reference);

    List<Plugin> plugins = pluginOptions.load().all();
    pluginOptions.protectIn(output);
    Map<String, StrategyFactory> strategies = FidelityMeter.registry();
    List<Plugin> policies = plugins.stream().filter(Plugin::isApproximate).toList();
    plugins.stream()
        .filter(plugin -> !plugin.isApproximate())
        .forEach(plugin -> strategies.put(plugin.name(), plugin));
    try (RecordList late = list("--late-out", lateOut, output);
        RecordList dropped = droppedList(jobs, output);
        Trace trace = read(options)) {
      require(
          maxFutureSkew == null || trace.hasArrivals(),
          "--max-future-skew needs arrival times, as from --arrival-column: without them the clock is the greatest event time, and no record is ahead of that");
      int fewest = Collections.min(trace.partitionsOfInputs());
      require(
          !trace.hasSeveralInputs() || jobs.stream().noneMatch(job -> job.hasStuckTask(fewest)),
          "an input has "
              + Text.count(fewest, "partition")
              + ", and with more --source-tasks than that Flink's watermark never moves; give fewer, or an --idle-timeout");
      FidelityMeter fidelity = new FidelityMeter(reference, trace.partitions(), strategies);
      // The strategies and the findings hold little memory, so they can run beside the windows.
      CompletableFuture<Outcome> judged =
          CompletableFuture.supplyAsync(
              () -> Simulation.run(trace, reference, fidelity, late.ofLate()));
      CompletableFuture<Diagnosis> found =
          judged.thenApply(done -> Diagnosis.of(trace, Diagnosis.USUAL_LATE_SHARE));
      List<Prediction> engines;
      try {
        engines =
            EngineOptions.modelled(jobs, trace.hasSeveralInputs()).stream()
                .map(job -> Prediction.of(trace, job))
                .toList();
      } finally {
        Parallel.await(found);
      }
      List<Outcome> live = engines.stream().map(Prediction::live).toList();
      List<Table> losses =
          live.size() == 1
              ? findLosses(trace, trace, live.get(0).job(), dropped.ofDropped(trace))
              : List.of();
      Diagnosis diagnosis =
          found.join().given(live.stream().map(Outcome::job).toList()).after(live);
      Fidelity verdicts = fidelity.finish();
      List<Outcome> gated = live.isEmpty() ? List.of(judged.join()) : live;
      Optional<Gate> gate =
          Optional.ofNullable(maxLate)
              .map(share -> Gate.of(new Target(share), trace, diagnosis, verdicts, gated));
      return new ReplayReport(
          trace,
          diagnosis,
          judged.join(),
          verdicts,
          engines,
          plugins,
          Optional.ofNullable(adaptive == null && !policies.isEmpty() ? BESIDE_PLUGINS : adaptive)
              .map(share -> TradeoffMeter.atShare(trace, reference, share, policies)),
          losses,
          gate);
    }
  }

  @Override
  int print(ReplayReport report, PrintWriter out) {
    int code = super.print(report, out);
    return report.passes() ? code : Tidemark.GATE_FAILED;
  }

  private WatermarkConfig config() {
    WatermarkConfig config =
        WatermarkConfig.defaults().withMaxLateness(maxLateness).withMinAdvance(minAdvance);
    if (maxFutureSkew == null) {
      return config.withoutMaxFutureSkew(); // Only a trace with arrival times has a clock.
    }
    engineOptions.require(maxFutureSkew, "--max-future-skew", Feature.FUTURE_GUARD);
    return config.withMaxFutureSkew(maxFutureSkew);
  }
}
