package io.tidemark.jmh.run;

import io.tidemark.jmh.experiment.Counterexample;
import io.tidemark.jmh.experiment.OperationCounts;
import io.tidemark.jmh.experiment.StreamFidelity;
import io.tidemark.jmh.experiment.StreamFreshness;
import io.tidemark.jmh.results.StoredRun;
import io.tidemark.strategies.plugin.Plugin;
import io.tidemark.strategies.plugin.PluginJar;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Turns what a run found into the entries of {@code results.json}. */
final class Entries {
  private Entries() {}

  static StoredRun.Benchmark benchmark(
      PlannedCell cell, List<ForkResult> forks, @Nullable Integer pairing) {
    List<Double> lateShares = column(forks, ForkResult::lateShare);
    return new StoredRun.Benchmark(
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

  static StoredRun.Plugin plugin(Plugin plugin) {
    PluginJar jar = plugin.jar().orElseThrow();
    return new StoredRun.Plugin(
        plugin.name(),
        plugin.isApproximate(),
        String.valueOf(jar.path().getFileName()),
        jar.sha256());
  }

  static StoredRun.Fidelity fidelity(StreamFidelity found) {
    return new StoredRun.Fidelity(
        found.workload(),
        found.batchSize(),
        found.lateRate(),
        found.records(),
        found.outOfOrder(),
        found.strategies().stream()
            .map(each -> new StoredRun.Judged(each.figures(), each.detectionDelayMaxMillis()))
            .toList());
  }

  static StoredRun.LateAgainstLag lateAgainstLag(StreamFreshness found) {
    return new StoredRun.LateAgainstLag(found.workload(), found.figures());
  }

  static StoredRun.Operations operations(OperationCounts counts) {
    return new StoredRun.Operations(
        counts.strategy(),
        counts.updates(),
        counts.advances(),
        counts.managerCalls(),
        counts.atomicOperations(),
        counts.readModifyWrites());
  }

  static StoredRun.Counterexample counterexample(Counterexample found) {
    return new StoredRun.Counterexample(
        found.maxLatenessMillis(),
        found.minAdvanceMillis(),
        found.times(),
        found.perRecordLate(),
        found.batchMaxLate());
  }

  private static @Nullable List<Double> column(
      List<ForkResult> forks, Function<ForkResult, @Nullable Double> figure) {
    List<Double> values = forks.stream().map(figure).filter(Objects::nonNull).toList();
    return values.isEmpty() ? null : values;
  }
}
