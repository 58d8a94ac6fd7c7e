package io.tidemark.flink.example;

import io.tidemark.workloads.trace.EpochUnit;
import io.tidemark.workloads.trace.ReadOptions;
import io.tidemark.workloads.trace.TraceReader;
import java.io.IOException;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The trace named on the command line, and the options that say how to read it. */
final class TraceFile {
  // The times travel inside the job, and Flink's REST endpoint takes 100 MB.
  private static final int MAX_RECORDS = 5_000_000;

  @Parameters(paramLabel = "FILE", description = "CSV, JSON or a Kafka dump, gzipped or not.")
  private @Nullable Path file;

  @Option(names = "--time-column", paramLabel = "C", description = "Holds the event time.")
  private @Nullable String column;

  @Option(names = "--time-unit", paramLabel = "U", description = "s, ms, us or ns.")
  private @Nullable EpochUnit unit;

  @Option(names = "--time-format", paramLabel = "F", description = "A pattern, dmy, mdy or ymd.")
  private @Nullable String format;

  @Option(names = "--zone", paramLabel = "Z", description = "For times that name no zone.")
  private @Nullable ZoneId zone;

  @Option(names = "--skip-bad-rows", description = "Pass over rows that cannot be read.")
  private boolean skipBadRows;

  long[] readTimes(Consumer<String> notes) throws IOException {
    ReadOptions options =
        new ReadOptions(column, null, null, unit, format, zone, skipBadRows, null);
    LongStream.Builder times = LongStream.builder();
    try (TraceReader trace = TraceReader.open(Objects.requireNonNull(file), options)) {
      trace.notes().forEach(notes);
      for (int records = 0; trace.next(); records++) {
        if (records == MAX_RECORDS) {
          throw new IOException(file + ": the example takes at most " + MAX_RECORDS + " records");
        }
        times.add(trace.time());
      }
      trace
          .firstSkipped()
          .ifPresent(
              first -> notes.accept("Bad rows skipped: " + trace.skippedRows() + "; " + first));
    }
    return times.build().toArray();
  }
}
