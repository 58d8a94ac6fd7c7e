package io.tidemark.reports.cli;

import static io.tidemark.reports.cli.Failures.require;

import io.tidemark.core.block.Records;
import io.tidemark.reports.trace.LossTables;
import io.tidemark.reports.trace.TraceReport;
import io.tidemark.simulator.Simulation;
import io.tidemark.simulator.engine.Job;
import io.tidemark.traces.Trace;
import io.tidemark.traces.source.ReadOptions;
import io.tidemark.traces.source.RecordOrder;
import io.tidemark.traces.source.Source;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** What replay and advise share: a trace goes in, and text or JSON and perhaps a page come out. */
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
abstract class TraceCommand<R extends TraceReport> implements Callable<Integer> {
  @Parameters(
      paramLabel = "FILE",
      arity = "1..*",
      description =
          "Files or folders of CSV, JSON, logs, Parquet, Avro or a Kafka dump, packed or not; - for standard input; or one or more of kafka://HOST:PORT/TOPIC.")
  private List<String> locations;

  @Mixin private TraceOptions traceOptions;

  @Mixin WindowOptions windowOptions;
  @Mixin EngineOptions engineOptions;

  @Option(
      names = "--order",
      paramLabel = "O",
      description =
          "file, or arrival to merge the partitions by arrival time. Default: arrival if there are partitions and arrival times.")
  private @Nullable String order;

  @Option(
      names = "--dropped-out",
      paramLabel = "CSV",
      description =
          "Lists each dropped record here: its line and time, how late it was, its place in Kafka and its key.")
  private @Nullable Path droppedOut;

  @Option(names = "--out", paramLabel = "DIR", description = "Writes a page with charts here.")
  private @Nullable Path out;

  @Option(names = "--json", description = "Prints JSON instead of text.")
  boolean json;

  @Spec CommandSpec spec;

  private List<? extends Source> sources = List.of();

  /** Checks the options, and opens the lists of records, before it calls {@link #read}. */
  abstract R analyse(ReadOptions options, Output output) throws IOException;

  @Override
  public final Integer call() throws IOException {
    R report;
    try (Output output = new Output()) {
      sources = traceOptions.sources(locations, output);
      ReadOptions options =
          traceOptions.readOptions().withKeyColumn(windowOptions.keyColumn()).withOrder(order());
      options = droppedOut == null && out == null ? options : options.keepingOrigins();
      // The folder comes first, since a list may lie in it.
      Path folder = out == null ? null : output.folder(out, spec.name());
      report = analyse(options, output);
      if (folder != null) {
        report.save(folder);
      }
      output.publish();
    }
    PrintWriter err = spec.commandLine().getErr();
    traceOptions.printNotes(report.notes(), err);
    if (json) { // The text leads with them.
      report.leadingFindings().forEach(finding -> err.println("warning: " + finding.message()));
    }
    report.warnings().forEach(warning -> err.println("warning: " + warning));
    int code = print(report, spec.commandLine().getOut());
    spec.commandLine().getOut().flush();
    if (out != null) {
      err.println("wrote " + out.resolve("index.html"));
    }
    return code;
  }

  final Trace read(ReadOptions options) throws IOException {
    return traceOptions.read(sources, options, records -> {}, spec.commandLine().getErr());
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
  final Optional<LossTables> findLosses(Trace trace, Records records, Job job, RecordList dropped) {
    if (droppedOut == null && out == null) {
      return Optional.empty();
    }
    LossTables losses = new LossTables(trace);
    Simulation.run(records, job, losses, dropped.ofDropped(trace));
    return Optional.of(losses.finish());
  }

  /** Returns the exit code. */
  int print(R report, PrintWriter out) {
    if (json) {
      out.println(report.json());
    } else {
      report.print(out);
    }
    return Tidemark.DONE;
  }

  private @Nullable RecordOrder order() {
    if (order == null) {
      return null;
    }
    require(
        order.matches("(?i)file|arrival"),
        "--order '" + order + "' is no order; write file or arrival");
    return RecordOrder.valueOf(order.toUpperCase(Locale.ROOT));
  }
}
