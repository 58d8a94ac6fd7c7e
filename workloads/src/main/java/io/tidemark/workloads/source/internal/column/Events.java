package io.tidemark.workloads.source.internal.column;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.workloads.source.EventSource;
import io.tidemark.workloads.source.Field;
import io.tidemark.workloads.source.Row;
import io.tidemark.workloads.source.RowReader;
import io.tidemark.workloads.source.internal.kafka.Envelope;
import io.tidemark.workloads.source.internal.time.BadValue;
import io.tidemark.workloads.trace.KafkaTime;
import io.tidemark.workloads.trace.ReadOptions;
import io.tidemark.workloads.trace.SpareColumns;
import io.tidemark.workloads.trace.TraceColumn;
import io.tidemark.workloads.trace.TraceColumns;
import io.tidemark.workloads.trace.TraceException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns the rows of one source after another into the events of a trace. */
public final class Events {
  private static final Field NO_TOPIC = Field.of("");

  private final boolean skipBadRows;
  private final @Nullable String partitionOption;
  private final Partitions partitions = new Partitions();
  private final List<String> notes = new ArrayList<>();
  private final Set<String> warnings = new LinkedHashSet<>();
  private @Nullable ReadPlan plan;
  private @Nullable TraceColumns columns;
  private @Nullable KafkaTime kafkaTime;
  private @Nullable EventSource source;
  private @Nullable Spares spares;
  private Map<String, String> path = Map.of();
  private Row row = new Row();
  private RowReader reader = () -> false;
  private String place = "";
  private long linesBefore;
  private long line;
  private int topicColumn = -1;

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
   * @param path the columns that its path gives, of which one may be the partition of all its rows
   * @param place tells this source from the others in the note on a skipped row
   */
  public void start(EventSource source, ReadOptions options, Map<String, String> path, String place)
      throws IOException {
    String wholePartition = partitionOption == null ? null : path.get(partitionOption);
    ReadPlan made = ReadPlan.make(source, options, plan);
    partition = wholePartition == null ? 0 : partitions.named(wholePartition);
    if (plan == null) {
      notes.addAll(made.notes());
      columns = made.describe(source, wholePartition == null ? null : partitionOption);
      if (columns.time().origin() == TraceColumn.Origin.KAFKA_TIMESTAMP) {
        kafkaTime = new KafkaTimes(source, made.sample(), made.time()).compare();
      }
    }
    warnings.addAll(made.warnings());
    plan = made;
    this.place = place;
    linesBefore = line();
    int partitionColumn = made.partitions() == null ? -1 : made.partitions().column();
    if (partitionColumn >= 0 && source.columns().get(partitionColumn).equals("partition")) {
      partitions.declare(source.partitions());
    }
    topicColumn = Envelope.topicColumn(source.columns(), partitionColumn);
    row = made.newRow(topicColumn);
    this.source = source;
    this.path = path;
    reader = this::startReading;
  }

  /** Put off until the first record, so that spare columns can still be asked for. */
  private boolean startReading() throws IOException {
    EventSource current = Objects.requireNonNull(source);
    if (spares != null) {
      spares.start(current, path, row);
    }
    reader = current.read(row);
    if (spares != null) {
      spares.resume();
    }
    return reader.next();
  }

  /** With {@code severalFiles}, what their paths give is among them. */
  public SpareColumns spareColumns(boolean severalFiles) {
    if (spares == null) {
      if (line > 0) {
        throw new IllegalStateException("ask for the spare columns before the first record");
      }
      List<String> pathColumns =
          path.keySet().stream()
              .filter(name -> severalFiles && !name.equals(partitionOption))
              .sorted()
              .toList();
      spares =
          new Spares(Objects.requireNonNull(source), Objects.requireNonNull(plan), pathColumns);
    }
    return spares;
  }

  /** That of the first source. */
  public Optional<KafkaTime> kafkaTime() {
    return Optional.ofNullable(kafkaTime);
  }

  /** Returns false at the end of the current source. */
  public boolean next() throws IOException {
    ReadPlan current = plan;
    while (current != null && reader.next()) {
      line = linesBefore + row.line();
      if (readRow(current)) {
        records++;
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
    return Stream.concat(warnings.stream(), years);
  }
}
