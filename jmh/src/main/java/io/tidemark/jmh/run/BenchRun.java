package io.tidemark.jmh.run;

import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonNode;
import io.tidemark.jmh.batch.Streams;
import io.tidemark.jmh.experiment.Counterexamples;
import io.tidemark.jmh.experiment.OperationCounts;
import io.tidemark.jmh.results.ResultJson;
import io.tidemark.jmh.results.RunResult;
import io.tidemark.jmh.results.RunResult.Operations;
import io.tidemark.jmh.results.StreamFidelity;
import io.tidemark.jmh.subject.Subjects;
import io.tidemark.strategies.Strategies;
import io.tidemark.strategies.plugin.Plugin;
import io.tidemark.strategies.plugin.PluginJar;
import io.tidemark.strategies.plugin.Plugins;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One run of the suite, from a request to {@code results.json}. It belongs to one thread. */
public final class BenchRun {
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
        Rounds.none(Host.detect(), CellPlan.of(request), Fingerprint.of(recording, plugins));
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
            Counterexamples.smallest(Streams.config()).orElse(null),
            flameGraphs,
            stress,
            notes),
        folder.resolve(RunResult.FILE_NAME));
  }

  private static RunResult.Plugin entry(Plugin plugin) {
    PluginJar jar = plugin.jar().orElseThrow();
    return new RunResult.Plugin(
        plugin.name(),
        plugin.isApproximate(),
        String.valueOf(jar.path().getFileName()),
        jar.sha256());
  }

  private Untimed untimed(List<PlannedCell> timed) {
    log.accept(
        "Replaying the streams for fidelity and for loss against delay, and counting operations");
    List<String> counted =
        Stream.of(Strategies.names(), Strategies.adaptiveNames(), request.plugins().names())
            .flatMap(List::stream)
            .toList();
    return new Untimed(
        FidelityGrid.replay(request, timed),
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
    log.accept(
        "Measuring (cells: %d, rounds: %d%s%s) on JDK %s with the %s kernel. Run nothing else meanwhile."
            .formatted(
                start.cells().size(),
                schedule.leastRounds(),
                schedule.mostRounds() > schedule.leastRounds()
                    ? " to " + schedule.mostRounds()
                    : "",
                finished == 0 ? "" : ", done: " + finished,
                start.environment().jdk(),
                start.environment().kernel()));
    Progress progress = new Progress(schedule, finished, start.seconds(), log, System::nanoTime);
    Rounds rounds = start;
    while (true) {
      int done = rounds.finished().size();
      List<CellGroup> groups = schedule.after(done, rounds.seconds());
      if (groups.isEmpty()) {
        return rounds;
      }
      rounds =
          rounds.plusOne(
              groups,
              group -> {
                List<ForkResult> results = forks.measure(group);
                progress.forkDone(done + 1);
                return results;
              });
      requireSameJars();
      Files.createDirectories(checkpoint.toAbsolutePath().getParent());
      ResultJson.write(rounds, checkpoint);
    }
  }

  private List<RunResult.FlameGraph> profile(Forks forks, Path folder) throws IOException {
    PlannedCell base = CellPlan.baseCell(request);
    List<PlannedCell> cells =
        (request.strategies().isEmpty()
                ? Subjects.namesWith(request.plugins())
                : request.strategies())
            .stream().distinct().map(name -> base.with("strategy", name)).toList();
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
}
