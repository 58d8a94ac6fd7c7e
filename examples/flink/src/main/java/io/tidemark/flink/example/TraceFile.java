package io.tidemark.flink.example;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tidemark.traces.Trace;
import io.tidemark.traces.TraceReader;
import io.tidemark.traces.source.EpochUnit;
import io.tidemark.traces.source.ReadOptions;
import io.tidemark.traces.source.RecordOrder;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.Arrays;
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

  @Option(names = "--encoding", paramLabel = "E", description = "Default: UTF-8.")
  private Charset encoding = UTF_8;

  @Option(names = "--skip-bad-rows", description = "Pass over rows that cannot be read.")
  private boolean skipBadRows;

  long[] readTimes(Consumer<String> notes) throws IOException {
    ReadOptions options =
        ReadOptions.defaults()
            .withColumns(column, null, null)
            .withSpelling(unit, format, zone)
            .withEncoding(encoding)
            .withOrder(RecordOrder.FILE);
    options = skipBadRows ? options.skippingBadRows() : options;
    try (Trace trace = TraceReader.read(Objects.requireNonNull(file), options)) {
      if (trace.size() > MAX_RECORDS) {
        throw new IOException(file + ": the example takes at most " + MAX_RECORDS + " records");
      }
      trace.notes().forEach(notes);
      return times(trace);
    }
  }

  static long[] times(Trace trace) {
    LongStream.Builder times = LongStream.builder();
    trace.forEach(block -> Arrays.stream(block.times, 0, block.size).forEach(times));
    return times.build().toArray();
  }
}
