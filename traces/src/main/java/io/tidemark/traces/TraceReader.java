package io.tidemark.traces;

import io.tidemark.core.block.Block;
import io.tidemark.core.block.SpillFile;
import io.tidemark.core.block.Spool;
import io.tidemark.core.text.Text;
import io.tidemark.traces.column.RowDecoder;
import io.tidemark.traces.source.NoRecords;
import io.tidemark.traces.source.ReadOptions;
import io.tidemark.traces.source.RecordOrder;
import io.tidemark.traces.source.Rows;
import io.tidemark.traces.source.Source;
import io.tidemark.traces.source.TraceException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.LongConsumer;

/**
 * Reads sources into a {@link Trace}, in bounded memory. Tables, JSON, logs and Kafka dumps, packed
 * or not, are told apart by their content. With {@code tidemark-connectors} on the class path it
 * also reads Parquet and Avro. Whatever is ambiguous or unreadable ends in a {@link
 * TraceException}. Safe for any number of threads.
 *
 * <pre>{@code
 * try (Trace trace = TraceReader.read(Path.of("events.csv"), ReadOptions.defaults())) {
 *   trace.notes().forEach(System.err::println);
 * }
 * }</pre>
 */
public final class TraceReader {
  /** Hears of the reading, on its thread, and of later passes, after each block of records. */
  public interface Progress {
    /**
     * Takes the state so far, and may throw to end the reading.
     *
     * @param share of the sources' bytes, or 0 if their size is not known
     * @param notes the first of {@link Trace#notes}
     */
    void reached(long records, double share, List<String> notes);

    /** Returns what hears, on its thread, how many records a new pass over the trace has had. */
    default LongConsumer startPass(long size) {
      return records -> {};
    }
  }

  final ReadOptions options;
  final Progress progress;
  final RowDecoder decoder;
  final SpillFile file = new SpillFile();
  final Spool spool = new Spool(file);
  private final Block block = new Block();
  final List<String> notes = new ArrayList<>();
  final Set<String> warnings = new LinkedHashSet<>();
  private long size;
  private long bytes;
  long leastLogBytes;
  private long joinedLines;

  private TraceReader(ReadOptions options, Progress progress, boolean severalSources) {
    this.options = options;
    this.progress = progress;
    decoder = new RowDecoder(options, severalSources, file);
  }

  /** Reads a file, or all the files in a folder as {@link FileSource#list} gives them. */
  public static Trace read(Path path, ReadOptions options) throws IOException {
    return read(FileSource.list(List.of(path)), options, (records, share, notes) -> {});
  }

  /** Reads one file, stream or topic. */
  public static Trace read(Source source, ReadOptions options) throws IOException {
    return read(List.of(source), options, (records, share, notes) -> {});
  }

  /**
   * Reads sources one after another, as one trace. Each has its own header and format, and the same
   * time column. Those without a record are passed over, and lines count on through them.
   *
   * @throws IllegalArgumentException if the time format is no pattern, or the order is by arrival
   *     and there is no such column
   */
  public static Trace read(List<? extends Source> sources, ReadOptions options, Progress progress)
      throws IOException {
    TraceReader reader = new TraceReader(options, progress, sources.size() > 1);
    try {
      return reader.readAll(sources);
    } catch (IOException | RuntimeException e) {
      reader.file.close();
      throw e;
    }
  }

  private Trace readAll(List<? extends Source> sources) throws IOException {
    String first = sources.get(0).name();
    String last = sources.get(sources.size() - 1).name();
    if (sources.size() > 1) {
      notes.add(
          "%d files, from %s to %s; line numbers run on through them"
              .formatted(sources.size(), first, last));
    }
    for (Source source : sources) {
      size += source.size();
    }
    for (Source source : sources) {
      try {
        readOne(source);
      } catch (IOException e) {
        if (!(e instanceof NoRecords) || sources.size() == 1) {
          throw new TraceException(source.name() + ": " + e.getMessage(), e);
        }
      }
    }
    spool.drain(block);
    spool.expectPartitions(decoder.partitions.names().size());
    if (spool.size() == 0) {
      if (decoder.leftOut > 0) {
        String all = Text.count(decoder.leftOut, "row");
        throw new TraceException(last + ": --where, --since or --until leaves out all " + all);
      }
      throw decoder.skippedRows > 0
          ? new TraceException(last + ": no row could be read; " + decoder.firstSkipped)
          : new TraceException("none of the " + sources.size() + " files holds a record");
    }
    if (decoder.leftOut > 0) {
      notes.add("rows that --where, --since or --until left out: " + Text.count(decoder.leftOut));
    }
    if (joinedLines > 0) {
      notes.add("lines without a time, joined to the record before: " + joinedLines);
    }
    if (decoder.skippedRows > 0) {
      notes.add(
          "bad rows skipped: %s; the first is %s"
              .formatted(Text.count(decoder.skippedRows), decoder.firstSkipped));
    }
    String name = first.substring(first.lastIndexOf('/') + 1);
    String more = sources.size() == 1 ? "" : " and " + (sources.size() - 1) + " more";
    return new Trace(name + more, this);
  }

  private void readOne(Source source) throws IOException {
    try (Rows rows = source.open(options.inRowsOf(source))) {
      RowDecoder.Pass pass = decoder.start(source, rows);
      notes.addAll(pass.notes);
      if (options.order() == RecordOrder.ARRIVAL
          && decoder.first().columns().arrival() == null
          && !decoder.kafka) {
        throw new IllegalArgumentException("--order arrival needs --arrival-column");
      }
      while (pass.fill(block)) {
        spool.drain(block);
        double done = size == 0 ? 0 : (double) (bytes + rows.bytesRead()) / (double) size;
        progress.reached(spool.size(), done, notes);
      }
      decoder.offsets.finish(rows);
      bytes += rows.bytesRead();
      // A file spells out what a producer may send packed, or not at all.
      leastLogBytes += rows.bytesRead() / (rows.partitions().isEmpty() ? 4 : 1);
      joinedLines += rows.joinedLines();
      rows.warning().ifPresent(warnings::add);
    }
  }
}
