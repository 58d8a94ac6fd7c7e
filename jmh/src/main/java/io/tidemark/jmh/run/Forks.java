package io.tidemark.jmh.run;

import io.tidemark.jmh.batch.Streams;
import io.tidemark.jmh.subject.ForkPlugins;
import io.tidemark.jmh.subject.Subjects;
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

/** Runs one cell in one fresh JVM, through JMH. */
final class Forks {
  /** A fixed heap and collector, since the defaults depend on the machine and shape the loops. */
  static final List<String> JVM_OPTIONS =
      List.of("--add-modules=jdk.incubator.vector", "-XX:+UseG1GC", "-Xms1g", "-Xmx1g");

  // Forks differ from each other far more than the iterations of one do, so forks are kept short.
  private static final int WARMUP_ITERATIONS = 4;
  private static final int ITERATIONS = 3;
  private static final TimeValue ITERATION_TIME = TimeValue.milliseconds(100);

  private final @Nullable Path traceFile;
  private final Plugins plugins;

  /** {@code traceFile} is where {@link Streams#save} put the recording, if there is one. */
  Forks(@Nullable Path traceFile, Plugins plugins) {
    this.plugins = plugins;
    this.traceFile = traceFile;
  }

  ForkResult measure(Cell cell) throws IOException {
    ChainedOptionsBuilder options = options(cell);
    // BatchCostBenchmark counts its own bytes, over whole laps.
    if (!cell.benchmark().equals(Grid.BATCH_COST)) {
      options.addProfiler(GCProfiler.class);
    }
    BenchmarkResult fork = run(cell, options);
    Collection<IterationResult> iterations = fork.getIterationResults();
    List<Double> scores =
        iterations.stream().map(iteration -> iteration.getPrimaryResult().getScore()).toList();
    if (cell.mode().equals(Mode.SampleTime.shortLabel())) {
      Statistics samples = fork.getPrimaryResult().getStatistics();
      return new ForkResult(
          scores, null, 0, null, samples.getPercentile(50), samples.getPercentile(99));
    }
    double batches = total(iterations, "batches");
    if (batches > 0) {
      double lapBytes = total(iterations, "lapBytes") / batches;
      double lateShare = total(iterations, "lateRecords") / total(iterations, "records");
      return new ForkResult(
          scores,
          total(iterations, "judgingBytes") / batches + lapBytes,
          lapBytes,
          cell.param("strategy", "").equals(Subjects.FLOOR) ? null : lateShare,
          null,
          null);
    }
    double bytes = total(iterations, "gc.alloc.rate.norm") / iterations.size();
    return new ForkResult(scores, Double.isFinite(bytes) ? bytes : null, 0, null, null, null);
  }

  ChainedOptionsBuilder options(Cell cell) {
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
  private static TimeValue warmupTime(Cell cell) {
    if (Integer.parseInt(cell.param("batchSize", "0")) > 10_000) {
      return TimeValue.milliseconds(400);
    }
    return cell.benchmark().equals(Grid.PIPELINE) ? TimeValue.milliseconds(200) : ITERATION_TIME;
  }

  /** Runs the fork. A failure's message is one line, with JMH's own account of the cause. */
  static BenchmarkResult run(Cell cell, ChainedOptionsBuilder options) throws IOException {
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
      throw new IOException(cell.label() + " failed: " + cause, e);
    }
  }

  /** Returns the sum of a secondary result over the iterations, or NaN if one lacks it. */
  private static double total(Collection<IterationResult> iterations, String name) {
    double total = 0;
    for (IterationResult iteration : iterations) {
      Result<?> result = iteration.getSecondaryResults().get(name);
      total += result == null ? Double.NaN : result.getScore();
    }
    return total;
  }
}
