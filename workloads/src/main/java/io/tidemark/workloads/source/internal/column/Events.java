package io.tidemark.workloads.source.internal.column;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.workloads.source.EventSource;
import io.tidemark.workloads.source.Field;
import io.tidemark.workloads.source.Row;
import io.tidemark.workloads.source.RowReader;
import io.tidemark.workloads.source.internal.kafka.DumpPartitions;
import io.tidemark.workloads.source.internal.time.BadValue;
import io.tidemark.workloads.trace.ReadOptions;
import io.tidemark.workloads.trace.TraceColumns;
import io.tidemark.workloads.trace.TraceException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns the rows of one source after another into the events of a trace. */
public final class Events {
  private static final Field NO_TOPIC = Field.of("");

  private final boolean skipBadRows;
  private final @Nullable String partitionOption;
  private final Partitions partitions = new Partitions();
  private final DumpPartitions dump = new DumpPartitions();
  private final List<String> notes = new ArrayList<>();
  private final Set<String> warnings = new LinkedHashSet<>();
  private @Nullable ReadPlan plan;
  private @Nullable TraceColumns columns;
  private Row row = new Row();
  private RowReader reader = () -> false;
  private String place = "";
  private long linesBefore;
  private long line;
  private int topicColumn = -1;
  private int dumpColumn = -1;

  public long time = NO_TIME;
  public long arrival = NO_TIME;
  public int partition;
  public long key;
  public long records;
  public long skippedRows;
  public @Nullable String firstSkipped;

  public Events(ReadOptions options) {
    skipBadRows = options.skipBadRows();
    partitionOption = options.partitionColumn();
  }

  /**
   * Goes on with the next source.
   *
   * @param wholePartition the partition of all of its rows, if no column gives them one
   * @param place tells this source from the others in the note on a skipped row
   */
  public void start(
      EventSource source, ReadOptions options, @Nullable String wholePartition, String place)
      throws IOException {
    ReadPlan made = ReadPlan.make(source, options, plan);
    partition = wholePartition == null ? 0 : partitions.named(wholePartition);
    if (plan == null) {
      notes.addAll(made.notes());
      columns = made.describe(source, wholePartition == null ? null : partitionOption);
    }
    warnings.addAll(made.warnings());
    plan = made;
    this.place = place;
    linesBefore = line();
    int partitionColumn = made.partitions() == null ? -1 : made.partitions().column();
    if (partitionColumn >= 0 && source.columns().get(partitionColumn).equals("partition")) {
      partitions.declare(source.partitions());
    }
    dumpColumn = wholePartition == null ? made.dumpColumn() : -1;
    topicColumn =
        DumpPartitions.topicColumn(source.columns(), Math.max(partitionColumn, made.dumpColumn()));
    row = made.newRow(topicColumn);
    reader = source.read(row);
  }

  /** Returns false at the end of the current source. */
  public boolean next() throws IOException {
    ReadPlan current = plan;
    while (current != null && reader.next()) {
      line = linesBefore + row.line();
      if (readRow(current)) {
        records++;
        dump.see(row, dumpColumn, topic(), line());
        return true;
      }
    }
    return false;
  }

  private boolean readRow(ReadPlan plan) throws TraceException {
    String problem = row.problem();
    if (problem == null) {
      try {
        time = plan.time().read(row);
        arrival = plan.arrival() == null ? NO_TIME : plan.arrival().read(row);
        // Before the partition, which a bad row must not bring into being.
        key = plan.keys() == null ? 0 : plan.keys().read(row).fingerprint();
        if (plan.partitions() != null) {
          partition = partitions.read(plan.partitions(), row, topic());
        }
        return true;
      } catch (BadValue e) {
        problem = e.getMessage();
      }
    }
    if (!skipBadRows) {
      throw new TraceException(
          "line " + row.line() + ": " + problem + " (--skip-bad-rows skips such rows)");
    }
    if (skippedRows++ == 0) {
      firstSkipped = "line " + row.line() + place + ": " + problem;
    }
    return false;
  }

  private Field topic() {
    Field topic = topicColumn < 0 ? null : row.field(topicColumn);
    return topic == null ? NO_TOPIC : topic;
  }

  /** The lines of a source count on from the last record of the one before. */
  public long line() {
    return line;
  }

  /** Those of the first source. */
  public TraceColumns columns() {
    return Objects.requireNonNull(columns);
  }

  public List<String> partitionNames() {
    return partitions.names();
  }

  /** What was assumed of the first source. */
  public List<String> notes() {
    return Collections.unmodifiableList(notes);
  }

  public Stream<String> warnings() {
    Stream<String> years = Stream.ofNullable(plan).flatMap(p -> p.years().warning().stream());
    return Stream.of(
            warnings.stream(), years, dump.warning().stream(), partitions.warning().stream())
        .flatMap(some -> some);
  }
}
