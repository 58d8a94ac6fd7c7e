package io.tidemark.jmh.run;

import io.tidemark.jmh.batch.Streams;
import io.tidemark.jmh.internal.CellList;
import io.tidemark.jmh.internal.TurnFigure;
import io.tidemark.jmh.paired.PairedBenchmark;
import io.tidemark.jmh.paired.TurnProfiler;
import io.tidemark.jmh.results.Names;
import io.tidemark.jmh.subject.ForkPlugins;
import io.tidemark.strategies.plugin.Plugins;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.BenchmarkResult;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.Result;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.format.OutputFormatFactory;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;
import org.openjdk.jmh.util.Statistics;

/** Runs one group in one fresh JVM, through JMH. */
final class Forks {
  /** A fixed heap and collector, since the defaults depend on the machine and shape the loops. */
  static final List<String> JVM_OPTIONS =
      List.of("--add-modules=jdk.incubator.vector", "-XX:+UseG1GC", "-Xms1g", "-Xmx1g");

  // Forks differ from each other far more than the iterations of one do, so forks are kept short.
  private static final int WARMUP_ITERATIONS = 4;
  private static final int ITERATIONS = 3;
  private static final TimeValue ITERATION_TIME = TimeValue.milliseconds(100);
  private static final long MILLIS_A_CELL = 20;

  private final @Nullable Path traceFile;
  private final Plugins plugins;

  /** {@code traceFile} is where {@link Streams#save} put the recording, if there is one. */
  Forks(@Nullable Path traceFile, Plugins plugins) {
    this.plugins = plugins;
    this.traceFile = traceFile;
  }

  /** Returns a result for each of the group's cells. */
  List<ForkResult> measure(CellGroup group) throws IOException {
    return group.isPaired() ? inTurns(group) : List.of(alone(group.first()));
  }

  private List<ForkResult> inTurns(CellGroup group) throws IOException {
    PlannedCell twin = group.twin().orElseThrow();
    List<PlannedCell> entered = Stream.concat(group.cells().stream(), Stream.of(twin)).toList();
    PlannedCell paired =
        PlannedCell.of(PairedBenchmark.class.getSimpleName())
            .with("benchmark", twin.benchmark())
            .with("cells", CellList.format(entered.stream().map(PlannedCell::params).toList()));
    long millis = (isLong(twin) ? 4 : 1) * MILLIS_A_CELL * Math.max(entered.size(), 5);
    ChainedOptionsBuilder options =
        options(paired)
            .warmupIterations(1) // The benchmark's set-up has waited for the JIT.
            .measurementTime(TimeValue.milliseconds(millis))
            .addProfiler(TurnProfiler.class);
    Collection<IterationResult> iterations = run(group.label(), options).getIterationResults();
    List<ForkResult> results = new ArrayList<>();
    for (int place = 0; place < group.cells().size(); place++) {
      ForkResult result = resultAt(place, iterations);
      boolean doubled = entered.get(place).equals(twin);
      results.add(doubled ? result.withTwin(resultAt(entered.size() - 1, iterations)) : result);
    }
    return results;
  }

  private static ForkResult resultAt(int place, Collection<IterationResult> iterations) {
    double lateShare = secondary(iterations.iterator().next(), TurnFigure.LATE_SHARE.label(place));
    return new ForkResult(
        iterations.stream().map(each -> secondary(each, TurnFigure.TIME.label(place))).toList(),
        mean(iterations, TurnFigure.BYTES.label(place)),
        mean(iterations, TurnFigure.LAP_BYTES.label(place)),
        Double.isNaN(lateShare) ? null : lateShare,
        null,
        null,
        null,
        mean(iterations, TurnFigure.COLD.label(place)) > 0);
  }

  private ForkResult alone(PlannedCell cell) throws IOException {
    boolean sampled = cell.mode().equals(Mode.SampleTime.shortLabel());
    BenchmarkResult fork =
        run(cell.label(), sampled ? options(cell) : options(cell).addProfiler(GCProfiler.class));
    Collection<IterationResult> iterations = fork.getIterationResults();
    List<Double> scores =
        iterations.stream().map(iteration -> iteration.getPrimaryResult().getScore()).toList();
    if (sampled) {
      Statistics samples = fork.getPrimaryResult().getStatistics();
      return new ForkResult(
          scores, null, 0, null, samples.getPercentile(50), samples.getPercentile(99), null, false);
    }
    double bytes = mean(iterations, "gc.alloc.rate.norm");
    return new ForkResult(
        scores, Double.isFinite(bytes) ? bytes : null, 0, null, null, null, null, false);
  }

  ChainedOptionsBuilder options(PlannedCell cell) {
    List<String> jvmOptions = new ArrayList<>(JVM_OPTIONS);
    if (traceFile != null) {
      jvmOptions.add("-D" + Streams.TRACE_PROPERTY + "=" + traceFile);
    }
    if (!plugins.jars().isEmpty()) {
      jvmOptions.add(ForkPlugins.jvmOption(plugins));
    }
    ChainedOptionsBuilder options =
        new OptionsBuilder()
            .include(Pattern.quote("." + cell.benchmark() + "."))
            .mode(Mode.deepValueOf(cell.mode()))
            .timeUnit(TimeUnit.NANOSECONDS)
            .threads(cell.threads())
            .forks(1)
            .warmupIterations(WARMUP_ITERATIONS)
            .warmupTime(warmupTime(cell))
            .measurementIterations(ITERATIONS)
            .measurementTime(ITERATION_TIME)
            .shouldFailOnError(true)
            .jvmArgsPrepend(jvmOptions.toArray(String[]::new))
            .jvmArgs(); // Otherwise a fork inherits this JVM's options.
    cell.params().forEach((name, value) -> options.param(name, value));
    return options;
  }

  // C2 compiles a method after several hundred calls, which take longer where an operation does.
  private static TimeValue warmupTime(PlannedCell cell) {
    return cell.benchmark().equals(Names.PIPELINE) ? TimeValue.milliseconds(200) : ITERATION_TIME;
  }

  private static boolean isLong(PlannedCell cell) {
    return Integer.parseInt(cell.param("batchSize", "0")) > 10_000;
  }

  /** Runs the fork. A failure's message is one line, with JMH's own account of the cause. */
  static BenchmarkResult run(PlannedCell cell, ChainedOptionsBuilder options) throws IOException {
    return run(cell.label(), options);
  }

  private static BenchmarkResult run(String label, ChainedOptionsBuilder options)
      throws IOException {
    ByteArrayOutputStream log = new ByteArrayOutputStream();
    PrintStream logStream = new PrintStream(log, true, StandardCharsets.UTF_8);
    try {
      return new Runner(
              options.build(),
              OutputFormatFactory.createFormatInstance(logStream, VerboseMode.NORMAL))
          .runSingle()
          .getBenchmarkResults()
          .iterator()
          .next();
    } catch (RunnerException e) {
      String message = String.valueOf(e.getMessage());
      if (message.contains("JMH lock")) {
        throw new IOException("another JMH run is using this machine; wait for it to end", e);
      }
      String cause = ForkFailure.causeIn(log.toString(StandardCharsets.UTF_8)).orElse(message);
      throw new IOException(label + " failed: " + cause, e);
    }
  }

  private static double mean(Collection<IterationResult> iterations, String name) {
    return iterations.stream().mapToDouble(each -> secondary(each, name)).average().orElseThrow();
  }

  /** Returns NaN if the iteration lacks that result. */
  private static double secondary(IterationResult iteration, String name) {
    Result<?> result = iteration.getSecondaryResults().get(name);
    return result == null ? Double.NaN : result.getScore();
  }
}
