package io.tidemark.reports.cli;

import io.tidemark.core.WatermarkConfig;
import io.tidemark.reports.trace.ReplayReport;
import io.tidemark.reports.trace.ReplaySettings;
import io.tidemark.reports.trace.TraceReport;
import io.tidemark.reports.trace.TraceSource;
import io.tidemark.strategies.plugin.Plugin;
import io.tidemark.workloads.engine.Engine.Feature;
import io.tidemark.workloads.engine.EngineSettings;
import io.tidemark.workloads.freshness.FreshnessMeter;
import io.tidemark.workloads.replay.EngineOutcome;
import io.tidemark.workloads.replay.ReplayPlan;
import io.tidemark.workloads.replay.Simulation;
import io.tidemark.workloads.trace.ReadOptions;
import io.tidemark.workloads.window.Windows;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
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
final class ReplayCommand extends TraceCommand {
  @Option(
      names = "--max-lateness",
      paramLabel = "D",
      converter = DurationConverter.class,
      description =
          "The disorder that is tolerated, such as 250ms or 5s: Flink's bound, Spark's delay, Kafka Streams' grace. Default: 60s.")
  private Duration maxLateness = WatermarkConfig.defaults().maxLateness();

  @Option(
      names = "--min-advance",
      paramLabel = "D",
      converter = DurationConverter.class,
      description = "The watermark takes only steps greater than this. Default: 100ms.")
  private Duration minAdvance = WatermarkConfig.defaults().minAdvance();

  @Option(
      names = "--max-future-skew",
      paramLabel = "D",
      converter = DurationConverter.class,
      description = "Sets aside times further than this ahead of arrival. Needs --arrival-column.")
  private @Nullable Duration maxFutureSkew;

  @Option(names = "--batch-size", paramLabel = "N", description = "Records a batch. Default: 1000.")
  private int batchSize = 1000;

  @Mixin private FreshnessOptions freshnessOptions = new FreshnessOptions();

  @Mixin private PluginOptions pluginOptions = new PluginOptions();

  @Mixin private WindowOptions windowOptions = new WindowOptions();

  @Mixin private EngineOptions engineOptions = new EngineOptions();

  @Mixin private OrderOption order = new OrderOption();

  @Option(
      names = "--late-out",
      paramLabel = "CSV",
      description = "Writes the line number and time of each late record here.")
  private @Nullable Path lateOut;

  @Option(
      names = "--dropped-out",
      paramLabel = "CSV",
      description = "Writes the line number and time of each record that the windows drop here.")
  private @Nullable Path droppedOut;

  @Override
  TraceReport analyse(TraceScan scan, Input input, RecordLists lists) throws IOException {
    ReadOptions options =
        input.complete(trace.readOptions().withKeyColumn(windowOptions.keyColumn()));
    ReplaySettings settings =
        new ReplaySettings(config(input, options), batchSize, order.of(input, options));
    List<Plugin> plugins = pluginOptions.load().all();
    pluginOptions.addTo(lists.inUse());
    Map<String, Plugin> byName = new LinkedHashMap<>();
    plugins.forEach(plugin -> byName.put(plugin.name(), plugin));
    ReplayPlan plan = plan(settings, options).withStrategies(byName);
    boolean piped = input.isPiped();
    try (FreshnessMeter meter = freshnessOptions.meter(settings.config(), byName);
        Simulation replay =
            new Simulation(
                plan,
                lists.open("--late-out", lateOut),
                lists.open("--dropped-out", droppedOut),
                meter == null ? null : meter::add)) {
      TraceSource source =
          scan.relay(
              input,
              options,
              replay::expectPartitions,
              (partition, time, arrival, key, line) -> {
                replay.add(partition, time, arrival, key, line);
                if (piped) {
                  lists.sawPiped(time);
                }
              });
      Simulation.Outcome outcome = replay.finish();
      List<EngineSettings> jobs = outcome.engines().stream().map(EngineOutcome::settings).toList();
      return new ReplayReport(
          source.given(jobs, settings.order()).after(outcome.engines()),
          settings,
          outcome.replay(),
          outcome.engines(),
          plugins,
          meter == null ? null : meter.finish());
    }
  }

  private ReplayPlan plan(ReplaySettings settings, ReadOptions options) {
    if (batchSize < 1) {
      throw new IllegalArgumentException("--batch-size must be at least 1: " + batchSize);
    }
    Windows windows = windowOptions.windows();
    List<EngineSettings> engines = engineOptions.settings(windows);
    if (droppedOut != null && windows == null) {
      throw new IllegalArgumentException(
          "--dropped-out needs --window or --session-gap; --late-out lists the late records");
    }
    if (droppedOut != null && engines.size() > 1) {
      throw new IllegalArgumentException("--dropped-out needs one engine, not --engine all");
    }
    ReplayPlan plan =
        ReplayPlan.of(settings.config(), batchSize)
            .withEngines(engines)
            .withOrder(settings.order());
    return options.partitionColumn() == null ? plan.withOnePartition() : plan;
  }

  private WatermarkConfig config(Input input, ReadOptions options) {
    WatermarkConfig config =
        WatermarkConfig.defaults().withMaxLateness(maxLateness).withMinAdvance(minAdvance);
    if (maxFutureSkew == null) {
      return config.withoutMaxFutureSkew(); // Only a trace with arrival times has a clock.
    }
    engineOptions.require(maxFutureSkew, "--max-future-skew", Feature.FUTURE_GUARD);
    if (options.arrivalColumn() == null) {
      throw new IllegalArgumentException(
          "--max-future-skew needs "
              + input.arrivalOption()
              + ": without it the clock is the greatest event"
              + " time, and no record is ahead of that");
    }
    return config.withMaxFutureSkew(maxFutureSkew);
  }
}
