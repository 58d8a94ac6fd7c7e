package io.tidemark.jmh.run;

import com.sun.management.OperatingSystemMXBean;
import io.tidemark.jmh.batch.Streams;
import io.tidemark.jmh.internal.CellList;
import io.tidemark.jmh.internal.TurnFigure;
import io.tidemark.jmh.paired.PairedBenchmark;
import io.tidemark.jmh.paired.TurnProfiler;
import io.tidemark.jmh.results.Names;
import io.tidemark.jmh.results.RunResult.Environment;
import io.tidemark.jmh.subject.Subjects;
import io.tidemark.strategies.KernelChoice;
import io.tidemark.strategies.plugin.Plugins;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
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
  private static final List<String> JVM_OPTIONS =
      List.of("--add-modules=jdk.incubator.vector", "-XX:+UseG1GC", "-Xms1g", "-Xmx1g");

  // Forks differ from each other far more than the iterations of one do, so forks are kept short.
  private static final int WARMUP_ITERATIONS = 4;
  private static final int ITERATIONS = 3;
  private static final TimeValue ITERATION_TIME = TimeValue.milliseconds(100);
  private static final long MILLIS_A_CELL = 20;

  private static final Pattern EXCEPTION_CLASS = Pattern.compile("^[\\w.$]+Exception: (?=\\S)");
  private static final Pattern TROUBLE = Pattern.compile("(?i)[^#].*(exception|error|failed).*");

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
    boolean isLong = Integer.parseInt(twin.param("batchSize", "0")) > 10_000;
    long millis = (isLong ? 4 : 1) * MILLIS_A_CELL * Math.max(entered.size(), 5);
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
      jvmOptions.add(Subjects.jvmOption(plugins));
    }
    // C2 compiles a method after several hundred calls, which take longer where an operation does.
    boolean slow = cell.benchmark().equals(Names.PIPELINE);
    ChainedOptionsBuilder options =
        new OptionsBuilder()
            .include(Pattern.quote("." + cell.benchmark() + "."))
            .mode(Mode.deepValueOf(cell.mode()))
            .timeUnit(TimeUnit.NANOSECONDS)
            .threads(cell.threads())
            .forks(1)
            .warmupIterations(WARMUP_ITERATIONS)
            .warmupTime(slow ? TimeValue.milliseconds(200) : ITERATION_TIME)
            .measurementIterations(ITERATIONS)
            .measurementTime(ITERATION_TIME)
            .shouldFailOnError(true)
            .jvmArgsPrepend(jvmOptions.toArray(String[]::new))
            .jvmArgs(); // Otherwise a fork inherits this JVM's options.
    cell.params().forEach((name, value) -> options.param(name, value));
    return options;
  }

  /** Runs the fork. A failure's message is one line, with JMH's own account of the cause. */
  static BenchmarkResult run(String label, ChainedOptionsBuilder options) throws IOException {
    ByteArrayOutputStream log = new ByteArrayOutputStream();
    PrintStream logStream = new PrintStream(log, true, StandardCharsets.UTF_8);
    var format = OutputFormatFactory.createFormatInstance(logStream, VerboseMode.NORMAL);
    try {
      return new Runner(options.build(), format)
          .runSingle()
          .getBenchmarkResults()
          .iterator()
          .next();
    } catch (RunnerException e) {
      String message = String.valueOf(e.getMessage());
      if (message.contains("JMH lock")) {
        throw new IOException("another JMH run is using this machine; wait for it to end", e);
      }
      String cause = causeIn(log.toString(StandardCharsets.UTF_8)).orElse(message);
      throw new IOException(label + " failed: " + cause, e);
    }
  }

  /** Finds in JMH's log why a fork failed. The exception itself may be of a class only it knows. */
  private static Optional<String> causeIn(String log) {
    List<String> lines = log.lines().filter(line -> !line.isBlank()).toList();
    Stream<String> marked = lines.stream().dropWhile(line -> !line.endsWith("<failure>")).skip(1);
    return Stream.concat(marked, lines.stream().filter(TROUBLE.asMatchPredicate()))
        .findFirst()
        .map(line -> EXCEPTION_CLASS.matcher(line).replaceFirst(""));
  }

  private static double mean(Collection<IterationResult> iterations, String name) {
    return iterations.stream().mapToDouble(each -> secondary(each, name)).average().orElseThrow();
  }

  /** Returns NaN if the iteration lacks that result. */
  private static double secondary(IterationResult iteration, String name) {
    Result<?> result = iteration.getSecondaryResults().get(name);
    return result == null ? Double.NaN : result.getScore();
  }

  /** Finds out the machine, JDK and kernel that the forks measure on. */
  static Environment environment() throws IOException {
    int vectorBits = vectorBitsInAFork();
    var system = (OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();
    return new Environment(
        cpuName().orElse("unknown"),
        Runtime.getRuntime().availableProcessors(),
        system.getTotalMemorySize(),
        system.getName() + " " + system.getVersion(),
        system.getArch(),
        Runtime.version().toString(),
        System.getProperty("java.vm.name") + " (" + System.getProperty("java.vm.vendor") + ")",
        vectorBits > 0 ? "vector" : "scalar",
        vectorBits);
  }

  /** Prints the vector width. This JVM lacks the forks' options, so it has to ask one with them. */
  static final class KernelProbe {
    private KernelProbe() {}

    public static void main(String[] args) {
      System.out.println(KernelChoice.AUTO.vectorBits());
    }
  }

  private static int vectorBitsInAFork() throws IOException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(JVM_OPTIONS);
    command.addAll(
        List.of("-cp", System.getProperty("java.class.path"), KernelProbe.class.getName()));
    String output = outputOf(command);
    return output
        .lines()
        .filter(line -> line.matches("\\d+"))
        .map(Integer::valueOf)
        .findFirst()
        .orElseThrow(() -> new IOException("could not start a JVM to measure in: " + output));
  }

  private static Optional<String> cpuName() {
    try {
      if (System.getProperty("os.name").startsWith("Mac")) {
        return Optional.of(outputOf(List.of("sysctl", "-n", "machdep.cpu.brand_string")));
      }
      return Files.readAllLines(Path.of("/proc/cpuinfo")).stream()
          .filter(line -> line.startsWith("model name"))
          .map(line -> line.substring(line.indexOf(':') + 1).strip())
          .findFirst();
    } catch (IOException e) {
      return Optional.ofNullable(System.getenv("PROCESSOR_IDENTIFIER"));
    }
  }

  private static String outputOf(List<String> command) throws IOException {
    try (var output =
        new ProcessBuilder(command).redirectErrorStream(true).start().getInputStream()) {
      return new String(output.readAllBytes(), StandardCharsets.UTF_8).strip();
    }
  }
}
