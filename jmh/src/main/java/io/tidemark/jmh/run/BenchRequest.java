package io.tidemark.jmh.run;

import io.tidemark.jmh.batch.Streams;
import io.tidemark.jmh.batch.Variants;
import io.tidemark.jmh.subject.Subjects;
import io.tidemark.simulator.workload.Workloads;
import io.tidemark.strategies.StrategySettings;
import io.tidemark.strategies.plugin.Plugins;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What to measure. Immutable. An empty list leaves that axis as the profile has it.
 *
 * @param strategies registry names, peers, the floor or plug-ins
 * @param seed of the streams on which batches are timed and replayed, and the first of those for
 *     loss against delay
 * @param forks JVMs for each cell
 * @param moreForks whether to add forks for as long as the profile has time
 * @param flameGraphs whether to add flame graphs to the profile
 * @param recording measured in place of the generated streams
 * @param stressSummary a JCStress summary to copy into the results, if the file exists
 * @param plugins measured beside the built-in strategies; they must come from {@link Plugins#load}
 * @param version Tidemark's, and the command line, for the results to name
 */
public record BenchRequest(
    Profile profile,
    List<String> strategies,
    List<Integer> sizes,
    List<Double> rates,
    List<String> workloads,
    long seed,
    Variants variants,
    int forks,
    boolean moreForks,
    boolean flameGraphs,
    @Nullable Recording recording,
    @Nullable Path stressSummary,
    Plugins plugins,
    String version,
    String command) {

  private static final int MAX_FORKS = 100;

  /** Refuses a value out of range with an {@link IllegalArgumentException} that names it. */
  public BenchRequest {
    strategies = List.copyOf(strategies);
    sizes = List.copyOf(sizes);
    rates = List.copyOf(rates);
    workloads = workloads.stream().distinct().toList();
    workloads.forEach(Workloads::require);
    StrategySettings unused = variants.settings();
    flameGraphs = flameGraphs || profile == Profile.FLAME;
    List<String> known = Subjects.namesWith(plugins);
    String choices = String.join(", ", known);
    for (String name : strategies) {
      require(known.contains(name), "unknown strategy '" + name + "'; choose from " + choices);
    }
    require(
        plugins.all().stream().allMatch(plugin -> plugin.jar().isPresent()),
        "a fork can load a plug-in only from a jar");
    sizes.forEach(Streams::checkBatchSize);
    for (double rate : rates) {
      require(rate >= 0 && rate < 1, "a late rate must be at least 0 and below 1: " + rate);
    }
    require(forks > 0 && forks <= MAX_FORKS, "forks must be from 1 to " + MAX_FORKS + ": " + forks);
    require(
        recording == null || rates.isEmpty(), "a trace has its own late rate, so none can be set");
    require(
        recording == null || workloads.isEmpty(),
        "a trace stands in place of the workloads, so none can be chosen");
  }

  private static void require(boolean condition, String problem) {
    if (!condition) {
      throw new IllegalArgumentException(problem);
    }
  }
}
