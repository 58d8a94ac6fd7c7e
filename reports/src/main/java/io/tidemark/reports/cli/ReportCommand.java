package io.tidemark.reports.cli;

import io.tidemark.jmh.results.RunResult.FlameGraph;
import io.tidemark.reports.bench.Report;
import io.tidemark.reports.results.ResultFiles;
import io.tidemark.reports.results.Results;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Draws a report from results that were measured before. */
@Command(name = "report", description = "Draws the report of a result folder, or of JMH's JSON.")
final class ReportCommand implements Callable<Integer> {
  @Spec
  @SuppressWarnings("NullAway.Init")
  private CommandSpec spec;

  @Parameters(paramLabel = "DIR|JMH_JSON", description = "What bench or JMH's -rf json wrote.")
  private Path source = Path.of("");

  @Option(
      names = "--out",
      paramLabel = "DIR",
      description = "Where to write (default: the result folder, or NAME-report beside NAME.json).")
  private @Nullable Path out;

  @Option(names = "--json", description = "Prints the ratios as JSON in place of the summary.")
  private boolean json;

  @Override
  public Integer call() throws IOException {
    Path file = ResultFiles.locate(source).toAbsolutePath();
    Results results = ResultFiles.read(source);
    Path home = Objects.requireNonNull(file.getParent());
    Path target = out == null ? defaultTarget(file, home, results) : out;
    // Held back, so that a failure to publish prints no result.
    StringWriter summary = new StringWriter();
    try (Output output = new Output()) {
      output.protect(file, "the input");
      Path folder = output.folder(target, results.plainJmh() ? "a JMH report" : Report.KIND);
      if (!results.plainJmh()) {
        refuseOtherResults(file, target);
        carryAlong(file, List.of(home, target), results, folder);
      }
      Report.write(results, folder, new PrintWriter(summary));
      output.publish();
    }
    PrintWriter stdout = spec.commandLine().getOut();
    stdout.print(json ? Report.ratiosAsJson(results) + System.lineSeparator() : summary.toString());
    stdout.flush();
    spec.commandLine().getErr().println("Wrote " + target.resolve("index.html"));
    return Tidemark.DONE;
  }

  private static Path defaultTarget(Path file, Path home, Results results) {
    String name = String.valueOf(file.getFileName());
    return name.equals(ResultFiles.NAME) && !results.plainJmh()
        ? home
        : home.resolve(name.replaceFirst("\\.json$", "") + "-report");
  }

  /** A report can be drawn again, but measurements cannot. */
  private static void refuseOtherResults(Path file, Path target) throws IOException {
    Path there = target.resolve(ResultFiles.NAME);
    if (Files.isRegularFile(there) && Files.mismatch(file, there) >= 0) {
      throw new IOException(
          target + " holds the results.json of another run; choose another folder with --out");
    }
  }

  /**
   * The new folder must be a result folder too, and its links must lead somewhere.
   *
   * @param homes where a flame graph may be; the target may hold the only one
   */
  private static void carryAlong(Path file, List<Path> homes, Results results, Path staging)
      throws IOException {
    for (FlameGraph graph : results.flameGraphs()) {
      Optional<Path> home = homes.stream().filter(graph::isIn).findFirst();
      if (home.isPresent()) {
        Path copy = staging.resolve(graph.file());
        Files.createDirectories(copy.getParent());
        Files.copy(home.get().resolve(graph.file()), copy, StandardCopyOption.REPLACE_EXISTING);
      }
    }
    Files.copy(file, staging.resolve(ResultFiles.NAME), StandardCopyOption.REPLACE_EXISTING);
  }
}
