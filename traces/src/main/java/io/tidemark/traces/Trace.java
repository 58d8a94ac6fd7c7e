package io.tidemark.traces;

import io.tidemark.core.block.Block;
import io.tidemark.core.block.Records;
import io.tidemark.core.block.SpillFile;
import io.tidemark.core.block.Spool;
import io.tidemark.traces.column.KafkaTime;
import io.tidemark.traces.column.Offsets;
import io.tidemark.traces.column.Origins;
import io.tidemark.traces.column.RowDecoder;
import io.tidemark.traces.column.RowSample;
import io.tidemark.traces.column.TraceColumns;
import io.tidemark.traces.source.ReadOptions;
import io.tidemark.traces.source.RecordOrder;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.LongConsumer;
import java.util.stream.Stream;

/**
 * A recording that has been read once, and can be replayed any number of times. A long one lies in
 * a temporary file, which {@link #close} removes; all but the records stay available after that.
 * Safe for any number of threads.
 */
public final class Trace implements Records, AutoCloseable {
  private final String name;
  private final ReadOptions options;
  private final RowDecoder decoded;
  private final List<String> notes;
  private final List<String> warnings;
  private final SpillFile file;
  private final Records inFileOrder;
  private final Records records;
  private final RecordOrder order;
  private final long leastLogBytes;

  Trace(String name, TraceReader read) {
    this.name = name;
    options = read.options;
    decoded = read.decoder;
    notes = List.copyOf(read.notes);
    warnings = Stream.concat(decoded.warnings(), read.warnings.stream()).toList();
    file = read.file;
    inFileOrder = watched(read.spool, read.progress);
    leastLogBytes = read.leastLogBytes;
    if (options.order() == RecordOrder.FILE || partitionNames().isEmpty()) {
      order = RecordOrder.FILE;
    } else if (hasArrivals()) {
      order = RecordOrder.ARRIVAL;
    } else {
      boolean stamped = decoded.first().kafkaTime().isPresent() || options.arrivalColumn() == null;
      order = decoded.kafka && stamped ? RecordOrder.TIME : RecordOrder.FILE;
    }
    if (order == RecordOrder.FILE || decoded.inClockOrder || inFileOrder.partitions() == 1) {
      records = inFileOrder;
    } else {
      Records merged =
          Spool.merge(
              inFileOrder, hasArrivals() ? Spool.Cursor::arrival : Spool.Cursor::time, file);
      records = watched(merged, read.progress);
    }
  }

  private static Records watched(Records records, TraceReader.Progress progress) {
    return records.eachPass(
        () -> {
          LongConsumer pass = progress.startPass(records.size());
          long[] done = {0};
          return block -> pass.accept(done[0] += block.size);
        });
  }

  /** Returns a name for a title: that of the first source without its folders. */
  public String name() {
    return name;
  }

  /** Returns the options as they were given. */
  public ReadOptions options() {
    return options;
  }

  /** Returns which columns were read, and how the times are written. */
  public TraceColumns columns() {
    return decoded.first().columns();
  }

  /** Returns the order in which it gives its records. */
  public RecordOrder order() {
    return order;
  }

  @Override
  public boolean hasArrivals() {
    return columns().arrival() != null;
  }

  @Override
  public double leastBytesEach() {
    return (double) leastLogBytes / (double) size();
  }

  /** Returns whether the arrival times, or without them the event times, never fall in the file. */
  public boolean isInClockOrder() {
    return decoded.inClockOrder;
  }

  /** Returns how far any event time lies before or after the greatest before it in the file. */
  public long greatestLeap() {
    return decoded.greatestLeap;
  }

  /** Returns what the gaps in Kafka's offsets show, which in any other trace is nothing. */
  public Offsets offsets() {
    return decoded.offsets;
  }

  /** Returns a column that could hold the arrival times, and falls far more often than the time. */
  public Optional<String> backwardColumn() {
    return decoded.first().candidates().runningBackward();
  }

  /** Returns how many records have an event time. Every share is of these. */
  public long timed() {
    return size() - untimed();
  }

  /** Returns the partitions' names by number, which is empty without a partition column. */
  public List<String> partitionNames() {
    return decoded.partitions.names();
  }

  /** Returns the names of the inputs by number. A trace without any has one, which is empty. */
  public List<String> inputNames() {
    return partitionNames().isEmpty()
        ? List.of("")
        : decoded.partitions.inputs().stream().distinct().toList();
  }

  @Override
  public int[] inputs() {
    List<String> names = inputNames();
    boolean one = names.size() == 1 || ReadOptions.NONE.equals(options.inputColumn());
    return one
        ? new int[partitions()]
        : decoded.partitions.inputs().stream().mapToInt(names::indexOf).toArray();
  }

  /** Returns how many partitions each input has. */
  public List<Integer> partitionsOfInputs() {
    int[] counts = new int[partitions()];
    Arrays.stream(inputs()).forEach(input -> counts[input]++);
    return Arrays.stream(counts).filter(count -> count > 0).boxed().toList();
  }

  /** Returns the values by which each record can be found again. */
  public Origins origins() {
    return decoded.first().origins();
  }

  /** Returns how many records have no event time. */
  public long untimed() {
    return decoded.untimed;
  }

  /** Returns the line of the first record without an event time, or 0. */
  public long firstUntimedLine() {
    return decoded.firstUntimedLine;
  }

  /** Returns how many bad rows were passed over. */
  public long skippedRows() {
    return decoded.skippedRows;
  }

  /** Returns some of the records, with the other columns that could name their sender. */
  public RowSample sample() {
    return decoded.first().sample();
  }

  /** Returns what is known of Kafka's timestamp, if that is the event time. */
  public Optional<KafkaTime> kafkaTime() {
    return decoded.first().kafkaTime();
  }

  /** Returns what was assumed and skipped, a sentence each. */
  public List<String> notes() {
    return notes;
  }

  /** Returns what is likely misread, a sentence or two each. */
  public List<String> warnings() {
    return warnings;
  }

  /** Returns the records as they were read, whichever order the trace itself gives them in. */
  public Records inFileOrder() {
    return inFileOrder;
  }

  @Override
  public long size() {
    return records.size();
  }

  @Override
  public int partitions() {
    return records.partitions();
  }

  @Override
  public Iterator<Block> iterator() {
    return records.iterator();
  }

  @Override
  public void close() {
    file.close();
  }
}
