package io.tidemark.jmh.run;

import com.fasterxml.jackson.databind.JsonNode;
import io.tidemark.jmh.batch.Streams;
import io.tidemark.jmh.experiment.Counterexample;
import io.tidemark.jmh.experiment.OperationCounts;
import io.tidemark.jmh.experiment.StreamFidelity;
import io.tidemark.jmh.experiment.StreamFreshness;
import io.tidemark.jmh.results.RecordBinder;
import io.tidemark.jmh.results.StoredRun;
import io.tidemark.jmh.subject.Subjects;
import io.tidemark.strategies.Strategies;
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
      List<StreamFidelity> fidelity,
      List<StreamFreshness> lateAgainstLag,
      List<OperationCounts> operations) {}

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
        Rounds.none(Host.detect(), Lineup.of(request), Fingerprint.of(recording, plugins));
    if (resume) {
      rounds = rounds.continuedFrom(checkpoint);
    }
    StoredRun.Stress stress = stressSummary();
    // A plug-in that fails on some stream should do so now, and not after the forks have run.
    Untimed early = plugins.all().isEmpty() ? null : untimed(rounds.cells());
    List<StoredRun.FlameGraph> flameGraphs;
    // Among the staged files, so that the next run clears the recording of a killed one.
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
        new StoredRun(
            StoredRun.FORMAT_VERSION,
            request.profile().label(),
            rounds.startedAt(),
            rounds.seconds(),
            rounds.environment(),
            recording == null
                ? null
                : new StoredRun.Trace(recording.name(), recording.stream().size()),
            plugins.all().stream().map(Entries::plugin).toList(),
            rounds.benchmarks(),
            untimed.fidelity().stream().map(Entries::fidelity).toList(),
            untimed.lateAgainstLag().stream().map(Entries::lateAgainstLag).toList(),
            untimed.operations().stream().map(Entries::operations).toList(),
            Counterexample.smallest(Streams.config()).map(Entries::counterexample).orElse(null),
            flameGraphs,
            stress,
            notes),
        folder.resolve(StoredRun.FILE_NAME));
  }

  private Untimed untimed(List<PlannedCell> timed) {
    log.accept("Replaying the streams for fidelity, and counting operations");
    List<String> counted =
        Stream.of(Strategies.names(), Strategies.adaptiveNames(), request.plugins().names())
            .flatMap(List::stream)
            .toList();
    return new Untimed(
        FidelityGrid.replay(request, timed),
        FidelityGrid.lateAgainstLag(request),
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
      List<Heat> heats = schedule.after(done, rounds.seconds());
      if (heats.isEmpty()) {
        return rounds;
      }
      rounds =
          rounds.plusOne(
              heats,
              heat -> {
                List<ForkResult> results = forks.measure(heat);
                progress.forkDone(done + 1);
                return results;
              });
      requireSameJars();
      Files.createDirectories(checkpoint.toAbsolutePath().getParent());
      ResultJson.write(rounds, checkpoint);
    }
  }

  private List<StoredRun.FlameGraph> profile(Forks forks, Path folder) throws IOException {
    PlannedCell base = Lineup.baseCell(request);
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

  private StoredRun.@Nullable Stress stressSummary() {
    Path file = request.stressSummary();
    if (file == null || !Files.exists(file)) {
      return null;
    }
    try {
      JsonNode summary = ResultJson.MAPPER.readTree(file.toFile());
      if (summary.path("formatVersion").asInt() == StoredRun.FORMAT_VERSION) {
        return RecordBinder.bind(summary, StoredRun.Stress.class);
      }
      note(file.getFileName() + " was left out: it is no stress summary of format version 1.");
    } catch (IOException e) {
      note(file.getFileName() + " was left out: it cannot be read as JSON.");
    } catch (IllegalArgumentException fault) {
      note(file.getFileName() + " was left out: " + fault.getMessage() + ".");
    }
    return null;
  }

  private void note(String sentence) {
    notes.add(sentence);
    log.accept(sentence);
  }
}
