package io.tidemark.jmh.results;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.tidemark.simulator.fidelity.StrategyFidelity;
import io.tidemark.simulator.freshness.Freshness;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * {@code results.json}, as docs/result-files.md describes it. Each component is a key. Jackson
 * writes these records and {@link RecordBinder} reads them.
 *
 * <p>Earlier files must keep opening, so a key keeps its name, and a new one {@link MayBeAbsent}.
 */
public record StoredRun(
    int formatVersion,
    String profile,
    String startedAt,
    double durationSeconds,
    Environment environment,
    @MayBeAbsent @Nullable Trace trace,
    @MayBeAbsent @Nullable List<Plugin> plugins,
    List<Benchmark> benchmarks,
    List<Fidelity> fidelity,
    @MayBeAbsent @Nullable List<LateAgainstLag> lateAgainstLag,
    List<Operations> operations,
    @MayBeAbsent @Nullable Counterexample counterexample,
    List<FlameGraph> flameGraphs,
    @MayBeAbsent @Nullable Stress stress,
    List<String> notes) {

  public static final String FILE_NAME = "results.json";
  public static final int FORMAT_VERSION = 1;

  /** The machine, JDK and kernel of a run, none of which JMH records. */
  public record Environment(
      String cpu,
      int cores,
      long memoryBytes,
      String os,
      String arch,
      String jdk,
      String jvm,
      String kernel,
      int vectorBits) {}

  /** The recording that was measured. */
  public record Trace(String name, long records) {}

  /** A user's strategy that took part. */
  public record Plugin(String name, boolean approximate, String jar, String sha256) {}

  /**
   * One cell. Each list has one element a fork.
   *
   * @param pairing shared by the cells whose fork k was one and the same JVM
   * @param twinForks the scores of a second copy of the subject in those JVMs
   */
  public record Benchmark(
      String benchmark,
      Map<String, String> params,
      String mode,
      String unit,
      int threads,
      List<List<Double>> forks,
      @MayBeAbsent @Nullable List<Double> allocatedBytes,
      double lapBytes,
      @MayBeAbsent @Nullable Double lateShare,
      @MayBeAbsent @Nullable List<Double> p50,
      @MayBeAbsent @Nullable List<Double> p99,
      @MayBeAbsent @Nullable Integer pairing,
      @MayBeAbsent @Nullable List<List<Double>> twinForks) {}

  /** One replayed stream. */
  public record Fidelity(
      String workload,
      long batchSize,
      double lateRate,
      long records,
      long outOfOrder,
      List<Judged> strategies) {}

  /** How one subject judged a stream. */
  public record Judged(@JsonUnwrapped StrategyFidelity figures, long detectionDelayMaxMillis) {}

  /** Late records against watermark lag on one stream. */
  public record LateAgainstLag(String workload, @JsonUnwrapped Freshness figures) {}

  /** What a strategy does to its manager in one batch. */
  public record Operations(
      String strategy,
      double updates,
      double advances,
      double managerCalls,
      double atomicOperations,
      double readModifyWrites) {}

  /** The smallest batch on which {@code batch-max} differs from {@code per-record}. */
  public record Counterexample(
      long maxLatenessMillis,
      long minAdvanceMillis,
      List<Long> times,
      List<Integer> perRecordLate,
      List<Integer> batchMaxLate) {}

  /** A flame graph, in a file named relative to the results. */
  public record FlameGraph(String strategy, String event, String file) {}

  /** The summary that the JCStress gate wrote. */
  public record Stress(
      int formatVersion,
      String mode,
      String status,
      String finishedAt,
      String jdk,
      String arch,
      int cores,
      List<String> problems,
      List<StressTest> tests) {}

  /** One test of that summary. */
  public record StressTest(
      String name,
      String description,
      boolean control,
      long samples,
      long violations,
      boolean passed) {}
}
