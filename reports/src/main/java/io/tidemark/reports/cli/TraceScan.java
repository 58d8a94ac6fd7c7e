package io.tidemark.reports.cli;

import io.tidemark.core.EventTime;
import io.tidemark.reports.table.Text;
import io.tidemark.reports.trace.TraceSource;
import io.tidemark.workloads.diagnose.Diagnostician;
import io.tidemark.workloads.trace.ReadOptions;
import io.tidemark.workloads.trace.TraceReader;
import java.io.IOException;
import java.io.PrintWriter;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.IntConsumer;
import java.util.function.LongSupplier;

/**
 * Reads and diagnoses a whole trace for a command, with progress on a long one. What was assumed is
 * held back until the first progress line or {@link #printNotes}, so that a refusal stands alone on
 * stderr.
 */
final class TraceScan {
  private static final long PROGRESS_NANOS = TimeUnit.SECONDS.toNanos(3);
  private static final int RECORDS_PER_LOOK = 4096;

  /** Takes the record at which the reader stands. */
  interface RecordConsumer {
    void accept(TraceReader record) throws IOException;
  }

  private final PrintWriter err;
  private final LongSupplier nanoClock;
  private final List<String> notes = new ArrayList<>();
  private BigDecimal lateShare = Diagnostician.USUAL_LATE_SHARE;
  private long firstUntimedLine;
  private int printed;

  TraceScan(PrintWriter err) {
    this(err, System::nanoTime);
  }

  TraceScan(PrintWriter err, LongSupplier nanoClock) {
    this.err = err;
    this.nanoClock = nanoClock;
  }

  /** Sets the share of late records for which a cause gives a bound. */
  void setLateShare(BigDecimal share) {
    lateShare = share;
  }

  TraceSource read(Input input, ReadOptions options, RecordConsumer consumer) throws IOException {
    try (TraceReader trace = input.open(options)) {
      Diagnostician diagnostician = new Diagnostician(trace);
      readAll(
          trace,
          input.size(),
          record -> {
            diagnostician.sample();
            diagnostician.add(record.partition(), record.time(), record.arrival(), record.line());
            consumer.accept(record);
          });
      return describe(input, trace, diagnostician);
    }
  }

  /** As {@link #read}, but the sink works on one block of records while the next is parsed. */
  TraceSource relay(Input input, ReadOptions options, Relay.Sink sink) throws IOException {
    return relay(input, options, count -> {}, sink);
  }

  /** The same, and first tells how many partitions the input has declared. */
  TraceSource relay(Input input, ReadOptions options, IntConsumer knownPartitions, Relay.Sink sink)
      throws IOException {
    try (TraceReader trace = input.open(options)) {
      knownPartitions.accept(trace.partitionNames().size());
      Diagnostician diagnostician = new Diagnostician(trace);
      Relay relay =
          new Relay(
              (partition, time, arrival, key, line) -> {
                diagnostician.add(partition, time, arrival, line);
                sink.accept(partition, time, arrival, key, line);
              });
      try {
        readAll(
            trace,
            input.size(),
            record -> {
              diagnostician.sample();
              relay.add(record);
            });
      } finally {
        // Also after a bad row: what the sink refuses before it is the earlier fault.
        relay.finish();
      }
      return describe(input, trace, diagnostician);
    }
  }

  private void readAll(TraceReader trace, long size, RecordConsumer consumer) throws IOException {
    notes.addAll(trace.notes());
    int firstNotes = trace.notes().size();
    long lastShown = nanoClock.getAsLong();
    firstUntimedLine = 0;
    for (long records = 1; trace.next(); records++) {
      consumer.accept(trace);
      if (firstUntimedLine == 0 && trace.time() == EventTime.NO_TIME) {
        firstUntimedLine = trace.line();
      }
      if (records % RECORDS_PER_LOOK == 0 && nanoClock.getAsLong() - lastShown >= PROGRESS_NANOS) {
        lastShown = nanoClock.getAsLong();
        printNotes();
        String share = size == 0 ? "" : ", " + 100 * trace.bytesRead() / size + "% of the file";
        err.println(Text.count(records) + " records" + share);
      }
    }
    trace.notes().stream().skip(firstNotes).forEach(notes::add);
    trace
        .firstSkipped()
        .ifPresent(
            first ->
                notes.add(
                    "bad rows skipped: "
                        + Text.count(trace.skippedRows())
                        + "; the first is "
                        + first));
  }

  private TraceSource describe(Input input, TraceReader trace, Diagnostician diagnostician) {
    return new TraceSource(
        input.name(),
        List.copyOf(notes),
        trace.warnings(),
        firstUntimedLine,
        trace.skippedRows(),
        trace.hasArrivals(),
        trace.partitionNames(),
        trace.columns(),
        diagnostician.finish(lateShare));
  }

  void printNotes() {
    while (printed < notes.size()) {
      err.println(Text.oneLine(notes.get(printed++)));
    }
  }
}
