package io.tidemark.reports.results;

import com.fasterxml.jackson.databind.JsonNode;
import io.tidemark.jmh.results.Names;
import io.tidemark.jmh.results.ResultJson;
import io.tidemark.jmh.results.RunResult;
import io.tidemark.jmh.results.RunResult.FlameGraph;
import io.tidemark.jmh.results.RunResult.Operations;
import io.tidemark.jmh.results.RunResult.Stress;
import io.tidemark.jmh.results.StreamFidelity;
import io.tidemark.jmh.results.StreamTradeoff;
import io.tidemark.strategies.Strategies;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * One run, with its scores as statistics take them.
 *
 * @param stored empty for a plain JMH file, which has only cells
 * @param environment by the keys of the file
 */
public record Results(
    Optional<RunResult> stored, Map<String, String> environment, List<Cell> cells) {
  public boolean plainJmh() {
    return stored.isEmpty();
  }

  public Optional<RunResult.Trace> trace() {
    return stored.map(RunResult::trace);
  }

  public List<StreamFidelity> fidelity() {
    // A run of 0.1.0 also compared the policies of other rules with the reference.
    return all(RunResult::fidelity).stream().map(s -> s.without(this::isApproximate)).toList();
  }

  /** Loss against delay. A run of 0.1.0 has one target, on the first seed. */
  public List<StreamTradeoff> tradeoffs() {
    return !all(RunResult::tradeoffs).isEmpty()
        ? all(RunResult::tradeoffs)
        : all(RunResult::lateAgainstLag).stream()
            .map(one -> new StreamTradeoff(one.workload(), 1, one.figures().asTradeoff()))
            .toList();
  }

  public List<Operations> operations() {
    return all(RunResult::operations);
  }

  public List<FlameGraph> flameGraphs() {
    return all(RunResult::flameGraphs);
  }

  public List<RunResult.Plugin> plugins() {
    return all(RunResult::plugins);
  }

  public Optional<Stress> stress() {
    return stored.map(RunResult::stress);
  }

  public Optional<RunResult.Plugin> plugin(String name) {
    return plugins().stream().filter(plugin -> plugin.name().equals(name)).findFirst();
  }

  /** Whether the strategy follows another rule than the reference's, and says so. */
  public boolean isApproximate(String name) {
    return Strategies.adaptiveNames().contains(name)
        || plugin(name).filter(RunResult.Plugin::approximate).isPresent();
  }

  /** Whether the strategy is one that a user might choose over the reference. */
  public boolean isExactOrPlugin(String name) {
    return name.equals(Names.EXACT) || plugin(name).isPresent();
  }

  public Optional<Operations> operationsOf(String strategy) {
    return operations().stream().filter(counts -> counts.strategy().equals(strategy)).findFirst();
  }

  /** The cells of one benchmark that measure average time, by their settings. */
  public Grid grid(String benchmark) {
    return Grid.of(cells, benchmark, "avgt");
  }

  private <T> List<T> all(Function<RunResult, List<T>> part) {
    return stored.map(part).orElse(List.of());
  }

  /** A stored record's plain values, by their keys in the file. */
  public static Map<String, String> facts(Record stored) {
    Map<String, String> facts = new LinkedHashMap<>();
    JsonNode tree = ResultJson.MAPPER.valueToTree(stored);
    tree.propertyStream()
        .filter(entry -> entry.getValue().isValueNode())
        .forEach(entry -> facts.put(entry.getKey(), entry.getValue().asText()));
    return facts;
  }
}
