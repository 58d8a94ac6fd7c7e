package io.tidemark.jmh.run;

import com.fasterxml.jackson.databind.JsonNode;
import io.tidemark.jmh.experiment.Counterexample;
import io.tidemark.jmh.experiment.OperationCounts;
import io.tidemark.jmh.experiment.StreamFidelity;
import io.tidemark.jmh.experiment.StreamFreshness;
import io.tidemark.strategies.plugin.Plugin;
import io.tidemark.strategies.plugin.PluginJar;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** {@code results.json}, as docs/result-files.md describes it. */
record Results(
    int formatVersion,
    String profile,
    String startedAt,
    double durationSeconds,
    Environment environment,
    @Nullable Trace trace,
    List<PluginEntry> plugins,
    List<Benchmark> benchmarks,
    List<StreamFidelity> fidelity,
    List<StreamFreshness> lateAgainstLag,
    List<OperationCounts> operations,
    @Nullable Counterexample counterexample,
    List<FlameGraph> flameGraphs,
    @Nullable JsonNode stress,
    List<String> notes) {

  record Trace(String name, long records) {}

  record PluginEntry(String name, boolean approximate, String jar, String sha256) {
    static PluginEntry of(Plugin plugin) {
      PluginJar jar = plugin.jar().orElseThrow();
      return new PluginEntry(
          plugin.name(),
          plugin.isApproximate(),
          String.valueOf(jar.path().getFileName()),
          jar.sha256());
    }
  }

  record FlameGraph(String strategy, String event, String file) {}

  record Benchmark(
      String benchmark,
      Map<String, String> params,
      String mode,
      String unit,
      int threads,
      List<List<Double>> forks,
      @Nullable List<Double> allocatedBytes,
      double lapBytes,
      @Nullable Double lateShare,
      @Nullable List<Double> p50,
      @Nullable List<Double> p99,
      @Nullable Integer pairing,
      @Nullable List<List<Double>> twinForks) {

    static Benchmark of(Cell cell, List<ForkResult> forks, @Nullable Integer pairing) {
      List<Double> lateShares = column(forks, ForkResult::lateShare);
      return new Benchmark(
          cell.benchmark(),
          cell.params(),
          cell.mode(),
          "ns/op",
          cell.threads(),
          forks.stream().map(ForkResult::scores).toList(),
          column(forks, ForkResult::allocatedBytes),
          forks.stream()
              .filter(fork -> fork.allocatedBytes() != null)
              .mapToDouble(ForkResult::lapBytes)
              .average()
              .orElse(0),
          lateShares == null ? null : lateShares.get(0), // Every lap is checked to give the same.
          column(forks, ForkResult::p50),
          column(forks, ForkResult::p99),
          pairing,
          forks.get(0).twinScores() == null
              ? null
              : forks.stream().map(ForkResult::twinScores).toList());
    }

    private static @Nullable List<Double> column(
        List<ForkResult> forks, Function<ForkResult, @Nullable Double> figure) {
      List<Double> values = forks.stream().map(figure).filter(Objects::nonNull).toList();
      return values.isEmpty() ? null : values;
    }
  }
}
