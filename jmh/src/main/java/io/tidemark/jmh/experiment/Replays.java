package io.tidemark.jmh.experiment;

import io.tidemark.core.StrategyFactory;
import io.tidemark.core.WatermarkConfig;
import io.tidemark.jmh.results.StreamFidelity;
import io.tidemark.jmh.results.StreamFidelity.Judged;
import io.tidemark.jmh.subject.Subjects;
import io.tidemark.simulator.fidelity.Fidelity;
import io.tidemark.simulator.fidelity.FidelityMeter;
import io.tidemark.simulator.fidelity.StrategyFidelity;
import io.tidemark.simulator.workload.EventStream;
import io.tidemark.strategies.StrategySettings;
import io.tidemark.strategies.plugin.Plugins;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Replays a run's streams through every subject that aims at the reference's verdicts. Safe from
 * any thread.
 */
public final class Replays {
  private Replays() {}

  /** Finds what each gets wrong. {@code workload} and {@code lateRate} only label the entry. */
  public static StreamFidelity fidelity(
      String workload,
      double lateRate,
      EventStream stream,
      int batchSize,
      WatermarkConfig config,
      StrategySettings settings,
      Plugins plugins) {
    Map<String, StrategyFactory> subjects = new LinkedHashMap<>();
    Subjects.judges().forEach(name -> subjects.put(name, Subjects.forReplay(name, settings)));
    plugins.all().stream()
        .filter(plugin -> !plugin.isApproximate())
        .forEach(plugin -> subjects.put(plugin.name(), plugin));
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
}
