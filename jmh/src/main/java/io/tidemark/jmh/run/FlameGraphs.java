package io.tidemark.jmh.run;

import io.tidemark.jmh.results.RunResult;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.openjdk.jmh.profile.AsyncProfiler;
import org.openjdk.jmh.runner.options.TimeValue;

/** CPU and allocation flame graphs from async-profiler, in forks whose times are not used. */
final class FlameGraphs {
  /** A profiler event, with the options that start it and set its sampling interval. */
  private record Event(String name, String options) {}

  // Nothing but the fresh subject of each lap should be allocated, so sample finely. The profiler
  // reads that interval, in bytes, from alloc= and not from interval=. It goes in raw, because JMH
  // takes its own alloc option only for JFR output.
  private static final List<Event> EVENTS =
      List.of(
          new Event("cpu", "event=cpu;interval=1000000"),
          new Event("alloc", "event=alloc;rawCommand=alloc=4096"));

  private final Forks forks;
  private final Path scratch;
  private final Consumer<String> note;

  /** {@code note} hears why a graph is missing. */
  FlameGraphs(Forks forks, Path scratch, Consumer<String> note) {
    this.forks = forks;
    this.scratch = scratch;
    this.note = note;
  }

  /** Returns where the profiler's Maven artifact keeps the library for a platform, if it does. */
  static Optional<String> libraryResource(String os, String arch) {
    String system = os.toLowerCase(Locale.ROOT);
    String folder =
        switch (system.startsWith("mac") ? "mac" : system + " " + arch) {
          case "mac" -> "macos";
          case "linux amd64", "linux x86_64" -> "linux-x64";
          case "linux aarch64" -> "linux-arm64";
          default -> "";
        };
    return folder.isEmpty() ? Optional.empty() : Optional.of("/" + folder + "/libasyncProfiler.so");
  }

  /** Profiles each cell into {@code flame/} under {@code folder}, going on past any failure. */
  List<RunResult.FlameGraph> record(List<PlannedCell> cells, Path folder, String os, String arch)
      throws IOException {
    Optional<String> resource = libraryResource(os, arch);
    if (resource.isEmpty()) {
      note.accept("No flame graphs: async-profiler does not run on " + os + " " + arch + ".");
      return List.of();
    }
    Path library = scratch.resolve("libasyncProfiler.so");
    try (InputStream packed = FlameGraphs.class.getResourceAsStream(resource.get())) {
      Files.copy(packed, library);
    }
    Files.createDirectories(folder.resolve("flame"));
    List<RunResult.FlameGraph> graphs = new ArrayList<>();
    for (Event event : EVENTS) {
      try {
        for (PlannedCell cell : cells) {
          String strategy = cell.param("strategy", "");
          // A plug-in's name may be anything, such as a path.
          String stem = strategy.matches("[a-z0-9-]+") ? strategy : "plugin_" + cells.indexOf(cell);
          String file = "flame/" + stem + "-" + event.name() + ".html";
          Files.move(profile(cell, event, library), folder.resolve(file));
          graphs.add(new RunResult.FlameGraph(strategy, event.name(), file));
        }
      } catch (IOException e) {
        note.accept("The " + event.name() + " flame graphs are incomplete: " + e.getMessage());
      }
    }
    return graphs;
  }

  private Path profile(PlannedCell cell, Event event, Path library) throws IOException {
    // A folder each, since a fork overwrites the files of the one before.
    Path output = Files.createTempDirectory(scratch, "profile");
    String settings =
        "libPath=%s;dir=%s;output=flamegraph;direction=forward;%s"
            .formatted(library, output, event.options());
    Forks.run(
        cell.label(),
        forks
            .options(cell)
            .measurementIterations(1)
            .measurementTime(TimeValue.seconds(2))
            // Without these, samples in inlined code are charged to the nearest safepoint.
            .jvmArgsAppend("-XX:+UnlockDiagnosticVMOptions", "-XX:+DebugNonSafepoints")
            .addProfiler(AsyncProfiler.class, settings));
    try (Stream<Path> files = Files.walk(output)) {
      return files
          .filter(file -> file.toString().endsWith(".html"))
          .findFirst()
          .orElseThrow(() -> new IOException("async-profiler wrote nothing for " + cell.label()));
    }
  }
}
