package io.tidemark.jmh.run;

import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonNode;
import io.tidemark.core.WatermarkConfig;
import io.tidemark.jmh.batch.Streams;
import io.tidemark.jmh.experiment.OperationCounts;
import io.tidemark.jmh.experiment.Replays;
import io.tidemark.jmh.results.Names;
import io.tidemark.jmh.results.ResultJson;
import io.tidemark.jmh.results.RunResult;
import io.tidemark.jmh.results.RunResult.Operations;
import io.tidemark.jmh.results.StreamFidelity;
import io.tidemark.jmh.run.Schedule.Progress;
import io.tidemark.jmh.subject.Subjects;
import io.tidemark.simulator.workload.EventStream;
import io.tidemark.simulator.workload.Workloads;
import io.tidemark.strategies.Strategies;
import io.tidemark.strategies.StrategySettings;
import io.tidemark.strategies.plugin.Plugin;
import io.tidemark.strategies.plugin.PluginJar;
import io.tidemark.strategies.plugin.Plugins;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One run of the suite, from a request to {@code results.json}. It belongs to one thread. */
public final class BenchRun {
  private record Point(int batchSize, double lateRate) {}

  private record Untimed(
      List<StreamFidelity> fidelity, TradeoffGrid tradeoffs, List<Operations> operations) {}

  private final BenchRequest request;
  private final Consumer<String> log;
  private final List<String> notes = new ArrayList<>();

  /** Prepares a run that reports its progress to {@code log}, a line at a time. */
  public BenchRun(BenchRequest request, Consumer<String> log) {
    this.request = request;
    this.log = log;
  }

  /**
   * Measures, and writes {@code results.json} and any flame graphs into {@code folder}.
   *
   * @param checkpoint where the finished rounds are saved; the caller deletes it once the results
   *     are safe
   * @param resume whether to continue from the rounds that are saved there
   */
  public void measure(Path folder, Path checkpoint, boolean resume) throws IOException {
    Recording recording = request.recording();
    Plugins plugins = request.plugins();
    Rounds rounds =
        Rounds.none(
            Forks.environment(), CellPlan.of(request), Rounds.fingerprintOf(recording, plugins));
    if (resume) {
      rounds = rounds.continuedFrom(checkpoint);
    }
    RunResult.Stress stress = stressSummary();
    // A plug-in that fails on some stream should do so now, and not after the forks have run.
    Untimed early = plugins.all().isEmpty() ? null : untimed(rounds.cells());
    List<RunResult.FlameGraph> flameGraphs;

    try (Scratch scratch = new Scratch(folder)) {
      Path traceFile = null;
      if (recording != null) {
        traceFile = scratch.folder().resolve("trace");
        Streams.save(recording.stream(), traceFile);
      }
      Forks forks = new Forks(traceFile, plugins);
      rounds = complete(rounds, forks, checkpoint);
      flameGraphs = request.flameGraphs() ? profile(forks, folder) : List.of();
    }
    Untimed untimed = early == null ? untimed(rounds.cells()) : early;
    ResultJson.write(
        new RunResult(
            RunResult.FORMAT_VERSION,
            request.version(),
            request.command(),
            request.profile().label(),
            rounds.startedAt(),
            rounds.seconds(),
            rounds.environment(),
            recording == null ? null : recording.identity(),
            plugins.all().stream().map(BenchRun::entry).toList(),
            rounds.benchmarks(),
            untimed.fidelity(),
            untimed.tradeoffs().atOneTarget,
            untimed.tradeoffs().curves,
            untimed.operations(),
            Replays.smallestCounterexample(Streams.config()).orElse(null),
            flameGraphs,
            stress,
            notes),
        folder.resolve(RunResult.FILE_NAME));
  }

  private static RunResult.Plugin entry(Plugin plugin) {
    PluginJar jar = plugin.jar().orElseThrow();
    String file = String.valueOf(jar.path().getFileName());
    return new RunResult.Plugin(plugin.name(), plugin.isApproximate(), file, jar.sha256());
  }

  private Untimed untimed(List<PlannedCell> timed) {
    log.accept(
        "Replaying the streams for fidelity and for loss against delay, and counting operations");
    List<String> counted =
        Stream.of(Strategies.names(), Strategies.adaptiveNames(), request.plugins().names())
            .flatMap(List::stream)
            .toList();
    return new Untimed(
        replay(request, timed),
        new TradeoffGrid(request),
        OperationCounts.of(counted, request.plugins()));
  }

  /** Each fork reads the jars anew, so one that was rebuilt meanwhile would mix two strategies. */
  private void requireSameJars() throws IOException {
    for (PluginJar jar : request.plugins().jars()) {
      if (!PluginJar.open(jar.path()).equals(jar)) {
        throw new IOException("plug-in " + jar.path() + " changed during the run; measure a copy");
      }
    }
  }

  private Rounds complete(Rounds start, Forks forks, Path checkpoint) throws IOException {
    int finished = start.finished().size();
    Schedule schedule = Schedule.of(request, start.cells());
    int least = schedule.leastRounds();
    String plan =
        least
            + (schedule.mostRounds() > least ? " to " + schedule.mostRounds() : "")
            + (finished == 0 ? "" : ", done: " + finished);
    RunResult.Environment host = start.environment();
    log.accept(
        "Measuring (cells: %d, rounds: %s) on JDK %s with the %s kernel. Run nothing else meanwhile."
            .formatted(start.cells().size(), plan, host.jdk(), host.kernel()));
    Progress progress = new Progress(schedule, finished, start.seconds(), log, System::nanoTime);
    Rounds rounds = start;
    while (true) {
      int done = rounds.finished().size();
      List<CellGroup> groups = schedule.after(done, rounds.seconds());
      if (groups.isEmpty()) {
        return rounds;
      }
      Rounds.Measure measure =
          group -> {
            List<ForkResult> results = forks.measure(group);
            progress.forkDone(done + 1);
            return results;
          };
      rounds = rounds.plusOne(groups, measure);
      requireSameJars();
      Files.createDirectories(checkpoint.toAbsolutePath().getParent());
      ResultJson.write(rounds, checkpoint);
    }
  }

  private List<RunResult.FlameGraph> profile(Forks forks, Path folder) throws IOException {
    PlannedCell base = CellPlan.baseCell(request);
    List<String> chosen = request.strategies();
    List<String> names = chosen.isEmpty() ? Subjects.namesWith(request.plugins()) : chosen;
    List<PlannedCell> cells = names.stream().distinct().map(n -> base.with("strategy", n)).toList();
    log.accept("Profiling, about 8 s for each subject");
    // The profiler's library must lie where programs may run, and its settings cannot quote a path.
    try (Scratch scratch = new Scratch(Path.of(System.getProperty("java.io.tmpdir")))) {
      return new FlameGraphs(forks, scratch.folder(), this::note)
          .record(cells, folder, System.getProperty("os.name"), System.getProperty("os.arch"));
    }
  }

  private RunResult.@Nullable Stress stressSummary() {
    Path file = request.stressSummary();
    if (file == null || !Files.exists(file)) {
      return null;
    }
    try {
      JsonNode summary = ResultJson.MAPPER.readTree(file.toFile());
      if (summary.path("formatVersion").asInt() == RunResult.FORMAT_VERSION) {
        return ResultJson.MAPPER.treeToValue(summary, RunResult.Stress.class);
      }
      note(file.getFileName() + " was left out: it is no stress summary of format version 1.");
    } catch (JsonMappingException fault) {
      note(file.getFileName() + " was left out: " + ResultJson.explain(fault) + ".");
    } catch (IOException e) {
      note(file.getFileName() + " was left out: it cannot be read as JSON.");
    }
    return null;
  }

  private void note(String sentence) {
    notes.add(sentence);
    log.accept(sentence);
  }

  /** A temporary folder for the forks. Closing it, or stopping the JVM, leaves nothing behind. */
  private static final class Scratch implements Closeable {
    private final Path folder;
    private final Thread onShutdown = new Thread(this::abandon);

    Scratch(Path parent) throws IOException {
      if (!Files.isDirectory(parent)) {
        Files.createDirectories(parent);
      }
      folder = Files.createTempDirectory(parent.toAbsolutePath(), "tidemark-bench");
      Runtime.getRuntime().addShutdownHook(onShutdown);
    }

    Path folder() {
      return folder;
    }

    @Override
    public void close() {
      try {
        Runtime.getRuntime().removeShutdownHook(onShutdown);
        delete();
      } catch (IllegalStateException shuttingDown) {
        // The hook is already at work.
      }
    }

    private void abandon() {
      ProcessHandle.current().descendants().forEach(ProcessHandle::destroy);
      delete();
    }

    private void delete() {
      try (Stream<Path> files = Files.walk(folder)) {
        files.sorted(Comparator.reverseOrder()).map(Path::toFile).forEach(File::delete);
      } catch (IOException | UncheckedIOException e) {
        // A leftover temporary file is no reason to lose a finished run.
        folder.toFile().deleteOnExit();
      }
    }
  }

  /** Replays the streams of a run. That is cheap, so every profile covers every workload. */
  static List<StreamFidelity> replay(BenchRequest request, List<PlannedCell> timed) {
    Recording recording = request.recording();
    Set<Point> points = new LinkedHashSet<>();
    if (recording == null) {
      CellPlan.ALL_SIZES.forEach(size -> points.add(new Point(size, CellPlan.DEFAULT_RATE)));
      CellPlan.ALL_RATES.forEach(rate -> points.add(new Point(CellPlan.DEFAULT_SIZE, rate)));
    }
    for (PlannedCell cell : timed) {
      if (cell.benchmark().equals(Names.BATCH_COST)) {
        int size = Integer.parseInt(cell.param("batchSize", ""));
        points.add(new Point(size, Double.parseDouble(cell.param("lateRate", ""))));
      }
    }
    List<String> workloads =
        request.workloads().isEmpty() ? Workloads.bounded() : request.workloads();
    List<StreamFidelity> replays = new ArrayList<>();
    for (String workload : recording == null ? workloads : List.of(Streams.TRACE)) {
      boolean ownRate = !Workloads.bounded().contains(workload);
      points.stream()
          .map(at -> ownRate ? new Point(at.batchSize, 0) : at)
          .distinct()
          .forEach(at -> replays.add(replay(request, workload, at)));
    }
    return replays;
  }

  private static StreamFidelity replay(BenchRequest request, String workload, Point at) {
    Recording recording = request.recording();
    WatermarkConfig config =
        recording == null
            ? Streams.config()
            : Streams.config(workload, recording.maxLatenessMillis(), recording.minAdvanceMillis());
    EventStream stream =
        recording == null
            ? Streams.generated(workload, at.batchSize, at.lateRate, config, request.seed())
            : recording.stream();
    StrategySettings settings = request.variants().settings();
    return Replays.fidelity(
        workload, at.lateRate, stream, at.batchSize, config, settings, request.plugins());
  }
}
