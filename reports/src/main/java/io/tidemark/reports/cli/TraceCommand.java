package io.tidemark.reports.cli;

import static io.tidemark.reports.cli.Failures.require;

import io.tidemark.core.block.Records;
import io.tidemark.reports.table.Table;
import io.tidemark.reports.trace.CommandReport;
import io.tidemark.reports.trace.LossTables;
import io.tidemark.simulator.Observer;
import io.tidemark.simulator.Simulation;
import io.tidemark.simulator.engine.Job;
import io.tidemark.traces.Trace;
import io.tidemark.traces.source.ReadOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** What replay and advise share: a trace meets an engine, and what that drops can be listed. */
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
abstract class TraceCommand<R extends CommandReport> extends StreamCommand<R> {
  @Parameters(paramLabel = "FILE", arity = "1..*", description = FILES)
  private List<String> locations;

  @Mixin EngineOptions engineOptions;

  @Option(
      names = "--dropped-out",
      paramLabel = "CSV",
      description =
          "Lists each dropped record here: its line and time, how late it was, its place in Kafka and its key.")
  private @Nullable Path droppedOut;

  @Override
  final List<String> locations() {
    return locations;
  }

  @Override
  final Trace read(ReadOptions options) throws IOException {
    return super.read(droppedOut == null && out == null ? options : options.keepingOrigins());
  }

  final RecordList list(String option, @Nullable Path target, Output output) throws IOException {
    return new RecordList(option, target, output, spec.commandLine().getOut());
  }

  /** Refuses the options that are of no use to these jobs, and opens the list of what they drop. */
  final RecordList droppedList(List<Job> jobs, Output output) throws IOException {
    require(
        windowOptions.keyColumn() == null || jobs.stream().anyMatch(Job::drops),
        "--key-column needs --window, --session-gap or an --engine");
    require(
        droppedOut == null || jobs.size() < 2, "--dropped-out needs one engine, not --engine all");
    require(
        droppedOut == null || jobs.stream().anyMatch(Job::drops),
        "--dropped-out needs --window, --session-gap or an --engine; in replay, --late-out lists the late records");
    return list("--dropped-out", droppedOut, output);
  }

  /** Runs the live job once more, if a list or a page wants to know which records it loses. */
  final List<Table> findLosses(Trace trace, Records records, Job job, Observer dropped) {
    if (droppedOut == null && out == null) {
      return List.of();
    }
    LossTables losses = new LossTables(trace);
    Simulation.run(records, job, losses, dropped);
    return losses.finish();
  }
}
