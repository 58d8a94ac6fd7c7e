package io.tidemark.reports.cli;

import io.tidemark.reports.output.FilesInUse;
import io.tidemark.reports.output.OutputFolder;
import io.tidemark.reports.trace.TraceReport;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** What replay and advise share: a trace goes in, and text or JSON and perhaps a page come out. */
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
abstract class TraceCommand implements Callable<Integer> {
  @Parameters(
      paramLabel = "FILE",
      arity = "1..*",
      converter = Location.Converter.class,
      description =
          "Files or folders of CSV, JSON, logs, Parquet, Avro or a Kafka dump, packed or not; - for standard input; or kafka://HOST:PORT/TOPIC.")
  private List<Location> locations;

  @Mixin TraceOptions trace;

  @Mixin private KafkaOptions kafka;

  @Option(names = "--out", paramLabel = "DIR", description = "Writes a page with charts here.")
  private @Nullable Path out;

  @Option(names = "--json", description = "Prints JSON instead of text.")
  private boolean json;

  @Spec private CommandSpec spec;

  /** Reads the trace, and opens whichever lists of records it writes. */
  abstract TraceReport analyse(TraceScan scan, Input input, RecordLists lists) throws IOException;

  @Override
  public Integer call() throws IOException {
    PrintWriter err = spec.commandLine().getErr();
    TraceScan scan = new TraceScan(err);
    TraceReport report = analyseAndPublish(scan);
    scan.printNotes();
    if (json) { // The text leads with them.
      report.causes().forEach(cause -> err.println("warning: " + cause.message()));
    }
    report.warnings().forEach(warning -> err.println("warning: " + warning));
    if (json) {
      spec.commandLine().getOut().println(report.json());
    } else {
      report.print(spec.commandLine().getOut());
    }
    spec.commandLine().getOut().flush();
    if (out != null) {
      err.println("wrote " + out.resolve("index.html"));
    }
    return Tidemark.DONE;
  }

  private TraceReport analyseAndPublish(TraceScan scan) throws IOException {
    FilesInUse inUse = new FilesInUse();
    Input input = Input.of(locations, kafka, inUse);
    // The folder comes first, since a list may lie in it.
    try (OutputFolder folder = out == null ? null : OutputFolder.stage(out, spec.name(), inUse);
        RecordLists lists = new RecordLists(inUse)) {
      TraceReport report = analyse(scan, input, lists);
      lists.prepare();
      if (folder != null) {
        report.save(folder.staging());
        folder.publish();
      }
      lists.publish();
      return report;
    }
  }
}
