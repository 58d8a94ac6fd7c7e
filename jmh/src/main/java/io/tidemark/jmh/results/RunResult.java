package io.tidemark.jmh.results;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A whole {@code results.json}. */
public record RunResult(
    int formatVersion,
    @JsonSetter(nulls = Nulls.SET) @Nullable String version,
    @JsonSetter(nulls = Nulls.SET) @Nullable String command,
    String profile,
    String startedAt,
    double durationSeconds,
    Environment environment,
    @JsonSetter(nulls = Nulls.SET) @Nullable Trace trace,
    @JsonSetter(nulls = Nulls.AS_EMPTY) List<Plugin> plugins,
    List<Benchmark> benchmarks,
    List<StreamFidelity> fidelity,
    @JsonSetter(nulls = Nulls.AS_EMPTY) List<StreamTradeoff.AtOneTarget> lateAgainstLag,
    @JsonSetter(nulls = Nulls.AS_EMPTY) List<StreamTradeoff> tradeoffs,
    List<Operations> operations,
    @JsonSetter(nulls = Nulls.SET) @Nullable Counterexample counterexample,
    List<FlameGraph> flameGraphs,
    @JsonSetter(nulls = Nulls.SET) @Nullable Stress stress,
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

  /**
   * The recording that was measured.
   *
   * @param sha256 of the bytes of its files, one after another; a pipe or a topic has none
   * @param recordsSha256 of the records as they were read, so it differs with the columns
   */
  public record Trace(
      String name,
      long records,
      @JsonSetter(nulls = Nulls.SET) @Nullable String sha256,
      @JsonSetter(nulls = Nulls.SET) @Nullable String recordsSha256) {
    /** Whether both measured the same. A run of 0.1.0 has only a name and a number to go by. */
    public boolean hasRecordsOf(Trace other) {
      return records == other.records
          && ((recordsSha256 == null || other.recordsSha256 == null)
              ? name.equals(other.name)
              : recordsSha256.equals(other.recordsSha256));
    }
  }

  /**
   * A user's strategy that took part.
   *
   * @param approximate whether its provider said that it may differ from the reference
   * @param jar the file's name, without its folder
   */
  public record Plugin(String name, boolean approximate, String jar, String sha256) {}

  /**
   * One cell. Each list has one element a fork.
   *
   * @param pairing shared by the cells whose fork k was one and the same JVM
   * @param twinForks the scores of a second copy of the subject in those JVMs
   * @param cold true if the warm-up of a fork gave up
   */
  public record Benchmark(
      String benchmark,
      Map<String, String> params,
      String mode,
      String unit,
      int threads,
      List<List<Double>> forks,
      @JsonSetter(nulls = Nulls.SET) @Nullable List<Double> allocatedBytes,
      double lapBytes,
      @Nullable Double lateShare,
      @JsonSetter(nulls = Nulls.SET) @Nullable List<Double> p50,
      @JsonSetter(nulls = Nulls.SET) @Nullable List<Double> p99,
      @JsonSetter(nulls = Nulls.SET) @Nullable Integer pairing,
      @JsonSetter(nulls = Nulls.SET) @Nullable List<List<Double>> twinForks,
      @JsonSetter(nulls = Nulls.SET) @Nullable Boolean cold) {}

  /**
   * What a strategy does to its manager in one batch of 1,000 ordered records, one a millisecond,
   * under default settings: the mean over a stream's batches after its first.
   *
   * @param managerCalls calls that reach the manager's shared state
   * @param atomicOperations loads, stores, compare-and-sets and adds on that state
   * @param readModifyWrites the compare-and-sets and adds among those
   */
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
  public record FlameGraph(String strategy, String event, String file) {
    /**
     * Whether the file exists inside the folder. Results can come from anywhere and name anything.
     */
    public boolean isIn(Path folder) {
      try {
        Path path = folder.resolve(file);
        return !Path.of(file).isAbsolute()
            && !file.contains("..")
            && Files.isRegularFile(path)
            && path.toRealPath().startsWith(folder.toRealPath());
      } catch (IOException | InvalidPathException e) {
        return false;
      }
    }
  }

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

  /** One test of that summary. A control is broken on purpose, and passes by being caught. */
  public record StressTest(
      String name,
      String description,
      boolean control,
      long samples,
      long violations,
      boolean passed) {}
}
