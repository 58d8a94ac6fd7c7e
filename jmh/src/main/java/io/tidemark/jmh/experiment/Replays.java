package io.tidemark.jmh.experiment;

import io.tidemark.core.StrategyFactory;
import io.tidemark.core.WatermarkConfig;
import io.tidemark.jmh.results.StreamFidelity;
import io.tidemark.jmh.results.StreamFidelity.Judged;
import io.tidemark.jmh.results.StreamFreshness;
import io.tidemark.jmh.subject.Subjects;
import io.tidemark.simulator.fidelity.Fidelity;
import io.tidemark.simulator.fidelity.FidelityMeter;
import io.tidemark.simulator.fidelity.StrategyFidelity;
import io.tidemark.simulator.freshness.FreshnessMeter;
import io.tidemark.simulator.workload.DriftingWorkload;
import io.tidemark.simulator.workload.EventStream;
import io.tidemark.strategies.Strategies;
import io.tidemark.strategies.StrategySettings;
import io.tidemark.strategies.plugin.Plugins;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Replays a run's streams through every strategy, peer and plug-in. Safe from any thread. */
public final class Replays {
  private static final BigDecimal LATE_SHARE = new BigDecimal("0.01");
  private static final int DRIFTING_RECORDS = 100_000;
  private static final long SEED = 1;

  private Replays() {}

  /** Finds what each gets wrong. {@code workload} and {@code lateRate} only label the entry. */
  public static StreamFidelity fidelity(
      String workload,
      double lateRate,
      EventStream stream,
      int batchSize,
      WatermarkConfig config,
      Plugins plugins) {
    Map<String, StrategyFactory> subjects = new LinkedHashMap<>();
    Stream.concat(Subjects.judges().stream(), Strategies.adaptiveNames().stream())
        .forEach(name -> subjects.put(name, Subjects.forReplay(name, StrategySettings.defaults())));
    plugins.all().forEach(plugin -> subjects.put(plugin.name(), plugin));
    Fidelity found = FidelityMeter.measure(stream.records(), config, batchSize, subjects);
    List<Judged> judged = new ArrayList<>();
    subjects.forEach(
        (name, subject) -> {
          StrategyFidelity figures = found.strategy(name);
          judged.add(
              new Judged(
                  name,
                  figures.late(),
                  figures.extraLate(),
                  figures.missedLate(),
                  figures.wronglyLate(),
                  figures.updates(),
                  figures.advances(),
                  figures.batches(),
                  figures.lagMeanMillis(),
                  figures.lagP99Millis(),
                  figures.lagMaxMillis(),
                  figures.missedLate() == 0
                      ? 0
                      : DetectionDelay.longest(subject, stream, batchSize, config)));
        });
    return new StreamFidelity(
        workload, batchSize, lateRate, found.records(), found.outOfOrder(), judged);
  }

  /** Measures each drifting workload, under the default cap. */
  public static List<StreamFreshness> freshnessOfDrifting(Plugins plugins) {
    Duration cap = WatermarkConfig.defaults().maxLateness();
    return Stream.of(DriftingWorkload.values())
        .map(
            workload ->
                freshness(
                    workload.label(), workload.generate(DRIFTING_RECORDS, SEED), cap, plugins))
        .toList();
  }

  /** Measures a stream at a target of 1%, with a minAdvance of 0 as the fixed bounds have. */
  public static StreamFreshness freshness(
      String label, EventStream stream, Duration cap, Plugins plugins) {
    WatermarkConfig config =
        WatermarkConfig.defaults().withMaxLateness(cap).withMinAdvance(Duration.ZERO);
    Map<String, StrategyFactory> others = new LinkedHashMap<>();
    plugins.all().forEach(plugin -> others.put(plugin.name(), plugin));
    return new StreamFreshness(label, FreshnessMeter.measure(stream, config, LATE_SHARE, others));
  }
}
