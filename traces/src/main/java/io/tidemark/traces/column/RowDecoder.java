package io.tidemark.traces.column;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.core.block.Block;
import io.tidemark.core.text.Text;
import io.tidemark.traces.source.Field;
import io.tidemark.traces.source.ReadOptions;
import io.tidemark.traces.source.Row;
import io.tidemark.traces.source.RowReader;
import io.tidemark.traces.source.Rows;
import io.tidemark.traces.source.Source;
import io.tidemark.traces.source.TraceException;
import io.tidemark.traces.source.TraceLimits;
import io.tidemark.traces.time.BadValue;
import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns the rows of one source after another into blocks of records. It belongs to one thread. */
public final class RowDecoder {
  private static final Field NO_TOPIC = Field.of("");

  private final ReadOptions options;
  private final boolean severalSources;
  private final Partitions partitions = new Partitions();
  private final Set<String> warnings = new LinkedHashSet<>();

  // The first source settles these.
  private @Nullable TraceColumns columns;
  private @Nullable KafkaTime kafkaTime;
  private @Nullable RowSample sample;

  // These are the current source's.
  private @Nullable ReadPlan plan;
  private Row row = new Row();
  private RowReader reader = () -> false;
  private String place = "";
  private int topicColumn = -1;
  private int partition;
  private long linesBefore;

  private long line;
  private long records;
  private long untimed;
  private long firstUntimedLine;
  private long skippedRows;
  private String firstSkipped = "";

  public RowDecoder(ReadOptions options, boolean severalSources) {
    this.options = options;
    this.severalSources = severalSources;
  }

  /**
   * Goes on with the next source, and returns what was assumed of it if it is the first.
   *
   * @param own the options without a partition column that the source's path holds
   */
  public List<String> start(Source source, Rows rows, ReadOptions own) throws IOException {
    Map<String, String> path = source.pathColumns();
    String fromPath = own.partitionColumn() == null ? options.partitionColumn() : null;
    ReadPlan made = ReadPlan.make(rows, own, plan);
    List<String> notes = plan == null ? made.notes() : List.of();
    if (sample == null) {
      columns = made.describe(rows, fromPath);
      if (columns.time().origin() == TraceColumn.Origin.KAFKA_TIMESTAMP) {
        kafkaTime = new KafkaTimes(rows, made.sample(), made.time()).compare();
      }
      List<String> pathColumns =
          path.keySet().stream()
              .filter(name -> severalSources && !name.equals(fromPath))
              .sorted()
              .toList();
      sample = new RowSample(new Spares(rows, made, pathColumns));
    }
    plan = made;
    warnings.addAll(made.warnings());
    place = severalSources ? " of " + source.name() : "";
    linesBefore = line;
    partition = fromPath == null ? 0 : partitions.named(path.getOrDefault(fromPath, ""));
    int partitionColumn = made.partitions() == null ? -1 : made.partitions().column();
    if (partitionColumn >= 0 && rows.columns().get(partitionColumn).equals("partition")) {
      partitions.declare(rows.partitions());
    }
    topicColumn = Envelope.topicColumn(rows.columns(), partitionColumn);
    row = made.newRow(topicColumn);
    reader = sample.spareColumns.read(rows, path, row);
    return notes;
  }

  /** Adds records until the block is full, or returns false at the end of the current source. */
  public boolean fill(Block block) throws IOException {
    ReadPlan current = Objects.requireNonNull(plan);
    while (!block.isFull() && reader.next()) {
      line = linesBefore + row.line();
      try {
        decode(current, block);
      } catch (BadValue e) {
        skip(String.valueOf(e.getMessage()));
      }
    }
    if (records > TraceLimits.RECORDS) {
      throw new TraceException(
          "the trace is past the limit of " + Text.count(TraceLimits.RECORDS, "record"));
    }
    return block.isFull();
  }

  private void decode(ReadPlan plan, Block block) throws BadValue, TraceException {
    String problem = row.problem();
    if (problem != null) {
      throw new BadValue(problem);
    }
    long time = plan.time().read(row);
    long arrival = plan.arrival() == null ? NO_TIME : plan.arrival().read(row);
    // Before the partition, which a bad row must not bring into being.
    long key = plan.keys() == null ? 0 : plan.keys().read(row).fingerprint();
    if (plan.partitions() != null) {
      Field topic = topicColumn < 0 ? null : row.field(topicColumn);
      partition = partitions.read(plan.partitions(), row, topic == null ? NO_TOPIC : topic);
    }
    if (time == NO_TIME && untimed++ == 0) {
      firstUntimedLine = line;
    }
    block.add(partition, time, arrival, key, line, records++);
    sample().see(block);
  }

  private void skip(String problem) throws TraceException {
    if (!options.skipBadRows()) {
      throw new TraceException(
          "line " + row.line() + ": " + problem + " (--skip-bad-rows skips such rows)");
    }
    if (skippedRows++ == 0) {
      firstSkipped = "line " + row.line() + place + ": " + problem;
    }
  }

  public TraceColumns columns() {
    return Objects.requireNonNull(columns);
  }

  public RowSample sample() {
    return Objects.requireNonNull(sample);
  }

  public Optional<KafkaTime> kafkaTime() {
    return Optional.ofNullable(kafkaTime);
  }

  public List<String> partitionNames() {
    return partitions.names();
  }

  public long untimed() {
    return untimed;
  }

  public long firstUntimedLine() {
    return firstUntimedLine;
  }

  public long skippedRows() {
    return skippedRows;
  }

  /** The line of the first row that was passed over, and why it was. */
  public String firstSkipped() {
    return firstSkipped;
  }

  public Stream<String> warnings() {
    Stream<String> years = Stream.ofNullable(plan).flatMap(p -> p.years().warning().stream());
    return Stream.concat(warnings.stream(), years);
  }
}
