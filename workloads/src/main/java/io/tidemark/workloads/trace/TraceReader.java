package io.tidemark.workloads.trace;

import io.tidemark.workloads.source.EventSource;
import io.tidemark.workloads.source.internal.Parts;
import io.tidemark.workloads.source.internal.Sources;
import io.tidemark.workloads.source.internal.TracePart;
import io.tidemark.workloads.source.internal.column.Events;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * A cursor over the records of a trace, in file order and in constant memory. It reads tables,
 * JSON, logs and Kafka dumps, packed or not, and tells them apart by their content. With {@code
 * tidemark-connectors} on the class path it also reads Parquet and Avro. Whatever is ambiguous or
 * unreadable ends in a {@link TraceException}. An instance belongs to one thread.
 *
 * <pre>{@code
 * try (TraceReader trace = TraceReader.open(file, ReadOptions.defaults())) {
 *   trace.notes().forEach(System.err::println);
 *   while (trace.next()) {
 *     replay.add(trace.partition(), trace.time(), trace.arrival());
 *   }
 * }
 * }</pre>
 */
public final class TraceReader implements Closeable {
  private final Events events;
  private final Parts parts;
  private final boolean hasArrivals;
  private final boolean severalFiles;

  private TraceReader(List<TracePart> parts, ReadOptions options) throws IOException {
    events = new Events(options);
    this.parts = new Parts(parts, options, events);
    hasArrivals = options.arrivalColumn() != null;
    severalFiles = parts.size() > 1;
  }

  /** Opens a file or a folder, or standard input if the path is {@code -}. */
  public static TraceReader open(Path file, ReadOptions options) throws IOException {
    return file.toString().equals("-")
        ? open(System.in, "standard input", options)
        : openAll(List.of(file), options);
  }

  /**
   * Opens files and folders as one trace, in the order of {@link TraceFiles#list}. Each file has
   * its own header and format, and the same time column. Those without a record are passed over.
   */
  public static TraceReader openAll(List<Path> paths, ReadOptions options) throws IOException {
    return new TraceReader(TraceFiles.list(paths).stream().map(TracePart::of).toList(), options);
  }

  /**
   * Opens a source, and closes it with the reader or on failure.
   *
   * @param name starts each error message
   */
  public static TraceReader of(EventSource source, String name, ReadOptions options)
      throws IOException {
    return new TraceReader(List.of(new TracePart(name, given -> source)), options);
  }

  /**
   * Opens a stream, and closes it with the reader or on failure.
   *
   * @param name starts each error message
   * @throws IllegalArgumentException if the time format is no pattern
   */
  public static TraceReader open(InputStream in, String name, ReadOptions options)
      throws IOException {
    return new TraceReader(List.of(new TracePart(name, given -> Sources.open(in, given))), options);
  }

  /** Moves to the next record, or returns false at the end. A trace with none is refused. */
  public boolean next() throws IOException {
    return parts.next();
  }

  /** Returns the record's event time in epoch milliseconds, or {@code NO_TIME}. */
  public long time() {
    return events.time;
  }

  /** Returns the record's arrival time, or {@code NO_TIME} if it or the trace has none. */
  public long arrival() {
    return events.arrival;
  }

  /** Returns the record's partition. They count from 0 in the order in which they first occur. */
  public int partition() {
    return events.partition;
  }

  /**
   * Returns a 64-bit hash of the record's key, or 0 without a key column. No key is remembered, so
   * there may be any number of them.
   */
  public long key() {
    return events.key;
  }

  /**
   * Returns the line on which the record starts, from 1, or its number in a source without lines.
   * Further files count on from the last record of the file before.
   */
  public long line() {
    return events.line();
  }

  /** Returns the names of the partitions so far, by number; empty without a partition column. */
  public List<String> partitionNames() {
    return events.partitionNames();
  }

  /** Returns which columns are read, and how the event time is written. */
  public TraceColumns columns() {
    return events.columns();
  }

  /**
   * Makes the reader look at further columns, and returns them.
   *
   * @throws IllegalStateException if it is first called after a record was read
   */
  public SpareColumns spareColumns() {
    return events.spareColumns(severalFiles);
  }

  /** Returns what is known of Kafka's timestamp, if that is the event time. */
  public Optional<KafkaTime> kafkaTime() {
    return events.kafkaTime();
  }

  /** Returns whether an arrival column is read. */
  public boolean hasArrivals() {
    return hasArrivals;
  }

  /** Returns what was assumed about the format and the times, a sentence each. */
  public List<String> notes() {
    return parts.notes();
  }

  /** Returns what is likely misread in the records so far, a sentence or two each. */
  public List<String> warnings() {
    return parts.warnings();
  }

  /** Returns how many bad rows were passed over so far. */
  public long skippedRows() {
    return events.skippedRows;
  }

  /** Returns the line of the first row that was passed over, and why it was. */
  public Optional<String> firstSkipped() {
    return Optional.ofNullable(events.firstSkipped);
  }

  /** Returns how many bytes were read so far, before unpacking. */
  public long bytesRead() {
    return parts.bytesRead();
  }

  @Override
  public void close() throws IOException {
    parts.close();
  }
}
