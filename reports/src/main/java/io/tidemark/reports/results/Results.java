package io.tidemark.reports.results;

import io.tidemark.strategies.Strategies;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * One run, as read from results.json or from a plain JMH file, which has only cells.
 *
 * @param run the profile, start and duration, by their keys in the file
 * @param trace the recording's name and size, or empty
 */
public record Results(
    boolean plainJmh,
    Map<String, String> run,
    Map<String, String> environment,
    Map<String, String> trace,
    List<Cell> cells,
    List<Replay> replays,
    List<Operations> operations,
    Optional<Counterexample> counterexample,
    List<FlameGraph> flameGraphs,
    Optional<Stress> stress,
    List<String> notes,
    List<PluginEntry> plugins,
    List<FreshnessEntry> lateAgainstLag) {

  public Optional<PluginEntry> plugin(String name) {
    return plugins.stream().filter(plugin -> plugin.name().equals(name)).findFirst();
  }

  /** Whether the strategy differs from the reference on purpose, and says so. */
  public boolean isApproximate(String name) {
    return Strategies.adaptiveNames().contains(name)
        || plugin(name).filter(PluginEntry::approximate).isPresent();
  }

  public Optional<Operations> operationsOf(String strategy) {
    return operations.stream().filter(counts -> counts.strategy().equals(strategy)).findFirst();
  }

  /** The cells of one benchmark that measure average time, by their settings. */
  public Grid grid(String benchmark) {
    return Grid.of(cells, benchmark, "avgt");
  }
}
