package io.tidemark.reports.cli;

import static io.tidemark.reports.cli.Failures.require;

import io.tidemark.reports.trace.CommandReport;
import io.tidemark.traces.Trace;
import io.tidemark.traces.source.ReadOptions;
import io.tidemark.traces.source.RecordOrder;
import io.tidemark.traces.source.Source;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/**
 * What replay, advise and tradeoff share: a stream goes in, and text or JSON and perhaps a page
 * come out.
 */
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
abstract class StreamCommand<R extends CommandReport> implements Callable<Integer> {
  static final String FILES =
      "Files or folders of CSV, JSON, logs, Parquet, Avro or a Kafka dump, packed or not; - for standard input; or one or more of kafka://HOST:PORT/TOPIC.";

  @Mixin TraceOptions traceOptions;

  @Mixin WindowOptions windowOptions;

  @Option(
      names = "--order",
      paramLabel = "O",
      description =
          "file, or arrival to merge the partitions by arrival time. Default: arrival if there are partitions and arrival times.")
  private @Nullable String order;

  @Option(names = "--out", paramLabel = "DIR", description = "Writes a page with charts here.")
  @Nullable Path out;

  @Option(names = "--json", description = "Prints JSON instead of text.")
  boolean json;

  @Spec CommandSpec spec;

  List<? extends Source> sources = List.of();

  abstract List<String> locations();

  /** Checks the options, and opens the lists of records, before it calls {@link #read}. */
  abstract R analyse(ReadOptions options, Output output) throws IOException;

  @Override
  public final Integer call() throws IOException {
    R report;
    try (Output output = new Output()) {
      sources = locations().isEmpty() ? List.of() : traceOptions.sources(locations(), output);
      ReadOptions options =
          traceOptions.readOptions().withKeyColumn(windowOptions.keyColumn()).withOrder(order());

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

  Trace read(ReadOptions options) throws IOException {
    return traceOptions.read(sources, options, records -> {}, spec.commandLine().getErr());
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
