package io.tidemark.jmh.experiment;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.tidemark.core.StrategyFactory;
import io.tidemark.core.WatermarkConfig;
import io.tidemark.jmh.subject.Subjects;
import io.tidemark.simulator.fidelity.Fidelity;
import io.tidemark.simulator.fidelity.FidelityMeter;
import io.tidemark.simulator.fidelity.StrategyFidelity;
import io.tidemark.simulator.workload.EventStream;
import io.tidemark.strategies.Strategies;
import io.tidemark.strategies.StrategySettings;
import io.tidemark.strategies.plugin.Plugins;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** What each strategy and peer got wrong on one stream: a {@code fidelity} entry. Immutable. */
public record StreamFidelity(
    String workload,
    int batchSize,
    double lateRate,
    long records,
    long outOfOrder,
    List<Subject> strategies) {

  /** One subject's figures from the replay, and its longest delay in catching up. */
  public record Subject(@JsonUnwrapped StrategyFidelity figures, long detectionDelayMaxMillis) {}

  /** Replays a stream. {@code workload} and {@code lateRate} only label the entry. */
  public static StreamFidelity of(
      String workload, double lateRate, EventStream stream, int batchSize, WatermarkConfig config) {
    return of(workload, lateRate, stream, batchSize, config, Plugins.none());
  }

  /** Replays a stream through these plug-ins too. */
  public static StreamFidelity of(
      String workload,
      double lateRate,
      EventStream stream,
      int batchSize,
      WatermarkConfig config,
      Plugins plugins) {
    Map<String, StrategyFactory> subjects = new LinkedHashMap<>();
    Subjects.judges().forEach(name -> subjects.put(name, subject(name)));
    Strategies.adaptiveNames().forEach(name -> subjects.put(name, subject(name)));
    plugins.all().forEach(plugin -> subjects.put(plugin.name(), plugin));
    Fidelity found = FidelityMeter.measure(stream.records(), config, batchSize, subjects);
    List<Subject> strategies =
        found.strategies().stream()
            .map(
                figures ->
                    new Subject(
                        figures,
                        figures.missedLate() == 0
                            ? 0
                            : DetectionDelay.longest(
                                Objects.requireNonNull(subjects.get(figures.name())),
                                stream,
                                batchSize,
                                config)))
            .toList();
    return new StreamFidelity(
        workload, batchSize, lateRate, found.records(), found.outOfOrder(), strategies);
  }

  private static StrategyFactory subject(String name) {
    return Subjects.forReplay(name, StrategySettings.defaults());
  }
}
