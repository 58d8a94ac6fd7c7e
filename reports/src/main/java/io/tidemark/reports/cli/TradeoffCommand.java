package io.tidemark.reports.cli;

import static io.tidemark.reports.cli.Failures.require;

import io.tidemark.advisor.cause.Diagnosis;
import io.tidemark.core.StrategyProvider;
import io.tidemark.core.block.Records;
import io.tidemark.core.text.Text;
import io.tidemark.reports.trace.TradeoffReport;
import io.tidemark.reports.trace.TradeoffReport.Origin;
import io.tidemark.simulator.engine.Engine;
import io.tidemark.simulator.engine.Job;
import io.tidemark.simulator.tradeoff.Baselines;
import io.tidemark.simulator.tradeoff.Tradeoff;
import io.tidemark.simulator.tradeoff.TradeoffMeter;
import io.tidemark.strategies.plugin.Plugin;
import io.tidemark.strategies.plugin.Plugins;
import io.tidemark.traces.Trace;
import io.tidemark.traces.source.ReadOptions;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Sweeps policies over their settings. */
@Command(
    name = "tradeoff",
    description =
        "Draws lost records against the results' delay, for each policy over its settings.",
    sortOptions = false)
final class TradeoffCommand extends StreamCommand<TradeoffReport> {
  private static final int MOST_SEEDS = 100;

  @Parameters(paramLabel = "FILE", arity = "0..*", description = FILES + " Or give --workload.")
  private List<String> locations = new ArrayList<>();

  @Option(
      names = "--policies",
      split = ",",
      paramLabel = "NAME",
      description =
          "Only these: fixed, adaptive, k-slack, sliding-quantile, adwin, clock-lag, a plug-in's name, or the name of a class in a --plugin jar, which may be a Flink WatermarkStrategy.")
  private List<String> names = new ArrayList<>();

  @Mixin private PluginOptions pluginOptions = new PluginOptions();

  @Option(
      names = "--max-lateness",
      paramLabel = "D",
      description =
          "The greatest bound to try, and the cap of those that tune themselves. Default: 60s, or twice the bound for 0.1%% late.")
  private @Nullable Duration cap;

  @Option(
      names = "--idle-timeout",
      paramLabel = "D",
      description = "Stops waiting for a partition this silent. Default: never.")
  private @Nullable Duration idleTimeout;

  @Option(
      names = "--emit-interval",
      paramLabel = "D",
      description =
          "The time between a policy's ticks. Default: 200ms, or without arrival times 0, for after each record.")
  private @Nullable Duration emitInterval;

  @Mixin private WorkloadOptions generated = new WorkloadOptions();

  @Option(
      names = "--seeds",
      paramLabel = "N",
      description = "Streams of the workload, from --seed on, for the intervals. Default: 5.")
  private int seeds = 5;

  @Override
  List<String> locations() {
    return locations;
  }

  @Override
  TradeoffReport analyse(ReadOptions options, Output output) throws IOException {
    require(
        locations.isEmpty() == (generated.workload != null),
        "give a FILE or a --workload, and not both");
    require(
        windowOptions.windows() != null,
        "tradeoff needs --window or --session-gap, since it counts what windows lose");
    EngineOptions.requirePositive(idleTimeout);
    Job job =
        Job.of(Engine.TIDEMARK, windowOptions.windows())
            .withIdleTimeoutMillis(idleTimeout == null ? 0 : idleTimeout.toMillis());
    List<StrategyProvider> policies = policies();
    pluginOptions.protectIn(output);
    if (generated.workload != null) {
      traceOptions.requireNoTopicOptions();
      require(
          traceOptions.readOptions().equals(ReadOptions.defaults()),
          "the options for reading a file need a FILE");
      require(
          seeds >= 1 && seeds <= MOST_SEEDS,
          "--seeds must be from 1 to " + MOST_SEEDS + ": " + seeds);
      // Each stream is made when its turn comes.
      Iterable<Records> streams =
          () ->
              IntStream.range(0, seeds)
                  .mapToObj(n -> generated.generate(generated.seed + n).records())
                  .iterator();
      return new TradeoffReport(
          generated.workload,
          job,
          sweep(streams, job, policies),
          new Origin(Provenance.version(), Provenance.command(spec), null));
    }
    var ofWorkloads =
        new ArrayList<>(CommandSpec.forAnnotatedObject(new WorkloadOptions()).options());
    ofWorkloads.add(spec.findOption("--seeds"));
    for (var option : ofWorkloads) {
      boolean given = spec.commandLine().getParseResult().hasMatchedOption(option.longestName());
      require(!given, option.longestName() + " needs --workload in place of a FILE");
    }
    try (Trace trace = read(options)) {
      require(trace.timed() > 0, "no record has an event time; check --time-column");
      Diagnosis diagnosis = Diagnosis.of(trace, Diagnosis.USUAL_LATE_SHARE).given(List.of(job));
      Origin origin =
          new Origin(Provenance.version(), Provenance.command(spec), Provenance.of(trace, sources));
      return new TradeoffReport(
          trace, diagnosis, job, sweep(List.of(trace), job, policies).get(0), origin);
    }
  }

  private List<Tradeoff> sweep(
      Iterable<Records> streams, Job job, List<StrategyProvider> policies) {
    Progress.Phase phase =
        new Progress(spec.commandLine().getErr(), traceOptions.progressInterval)
            .start("trying the policies", "replay");
    traceOptions.showsPasses = false;
    AtomicLong replays = new AtomicLong();
    double all = locations.isEmpty() ? seeds : 1;
    return TradeoffMeter.sweep(
        streams,
        job,
        emitInterval == null ? Job.USUAL_INTERVAL : emitInterval.toMillis(),
        policies,
        cap == null ? OptionalLong.empty() : OptionalLong.of(cap.toMillis()),
        done -> phase.reached(replays.incrementAndGet(), done / all));
  }

  private List<StrategyProvider> policies() {
    Plugins plugins = pluginOptions.load(names, FlinkPolicy::of);
    List<StrategyProvider> all = Baselines.and(plugins.all());
    List<String> known = all.stream().map(StrategyProvider::name).toList();
    List<StrategyProvider> chosen = new ArrayList<>();
    for (String given : names) {
      int index = known.indexOf(plugins.find(given).map(Plugin::name).orElse(given));
      require(
          index >= 0,
          "unknown policy %s; choose from %s, or give the full name of a class in a --plugin jar"
              .formatted(Text.quote(given), String.join(", ", known)));
      chosen.add(all.get(index));
    }
    return names.isEmpty() ? all : chosen.stream().distinct().toList();
  }
}
