package io.tidemark.traces.column;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.core.block.Block;
import io.tidemark.core.block.SpillFile;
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
import java.util.ArrayList;
import java.util.LinkedHashMap;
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
  private static final Field UNNAMED = Field.of("");

  private final ReadOptions options;
  private final boolean severalSources;
  private final SpillFile file;
  private final RowFilter filter;
  private final Partitions partitions = new Partitions();
  private final Offsets offsets = new Offsets();
  private final Set<String> warnings = new LinkedHashSet<>();

  // The first source settles these.
  private @Nullable TraceColumns columns;
  private @Nullable KafkaTime kafkaTime;
  private @Nullable RowSample sample;
  private @Nullable Origins origins;
  private ArrivalCandidates candidates = new ArrivalCandidates(List.of());
  private boolean kafka;
  private boolean partitioned;

  // These are the current source's.
  private @Nullable ReadPlan plan;
  private Row row = new Row();
  private RowReader reader = () -> false;
  private String place = "";
  private int topicColumn = -1;
  private int kafkaPartitionColumn = -1;
  private int offsetColumn = -1;
  private final Map<String, Integer> originColumns = new LinkedHashMap<>();
  private Field pathInput = UNNAMED;
  private Field pathPartition = UNNAMED;
  private long linesBefore;

  private long line;
  private long records;
  private long lastClock = NO_TIME;
  private boolean inClockOrder = true;
  private long untimed;
  private long firstUntimedLine;
  private long skippedRows;
  private String firstSkipped = "";

  public RowDecoder(ReadOptions options, boolean severalSources, SpillFile file) {
    this.options = options;
    this.file = file;
    filter = new RowFilter(options.selection());
    this.severalSources = severalSources;
  }

  /**
   * Goes on with the next source, and returns what was assumed of it if it is the first.
   *
   * @param own the options with only those columns that the rows must have
   */
  public List<String> start(Source source, Rows rows, ReadOptions own) throws IOException {
    Map<String, String> path = source.pathColumns();
    String fromPath =
        own.partitionColumn() == null ? options.withoutNone().partitionColumn() : null;
    String inputFromPath = own.inputColumn() == null ? options.withoutNone().inputColumn() : null;
    ReadPlan made = ReadPlan.make(rows, own, options, plan);
    Envelope envelope = new Envelope(rows);
    List<String> notes = plan == null ? made.notes() : List.of();
    if (sample == null) {
      columns = made.describe(rows, fromPath);
      kafka = envelope.isKafka();
      partitioned = columns.partition() != null || options.withoutNone().inputColumn() != null;
      OtherTimes others = new OtherTimes(rows, made.sample(), made.time());
      if (columns.time().origin() == TraceColumn.Origin.KAFKA_TIMESTAMP) {
        kafkaTime = others.inPayloads();
      } else if (!kafka && !ReadOptions.NONE.equals(options.arrivalColumn())) {
        candidates = new ArrivalCandidates(others.couldBeArrivals());
      }
      List<String> pathColumns =
          path.keySet().stream()
              .filter(
                  name -> severalSources && !name.equals(fromPath) && !name.equals(inputFromPath))
              .sorted()
              .toList();
      sample = new RowSample(new Spares(rows, made, pathColumns));
    }
    plan = made;
    warnings.addAll(made.warnings());
    place = severalSources ? " of " + source.name() : "";
    linesBefore = line;
    pathPartition = fromPath == null ? UNNAMED : Field.of(path.getOrDefault(fromPath, ""));
    pathInput = inputFromPath == null ? UNNAMED : Field.of(path.getOrDefault(inputFromPath, ""));
    int partitionColumn = made.partitions() == null ? -1 : made.partitions().column();
    topicColumn =
        Envelope.topicColumn(
            rows.columns(), envelope.partition < 0 ? partitionColumn : envelope.partition);
    kafkaPartitionColumn = envelope.partition;
    offsetColumn = envelope.partition < 0 ? -1 : envelope.offset;
    boolean byTopic = made.inputs() == null || made.inputs().column() == topicColumn;
    if (partitionColumn == envelope.partition && byTopic) {
      for (Rows.Partition each : rows.partitions()) {
        partitions.declare(Field.of(each.topic()), Field.of(each.partition()));
      }
    }
    offsets.declare(rows);
    originColumns.put("topic", topicColumn);
    originColumns.put("partition", kafkaPartitionColumn);
    originColumns.put("offset", offsetColumn);
    originColumns.put("key", made.keys() == null ? -1 : made.keys().column());
    List<Integer> further = new ArrayList<>(originColumns.values());
    originColumns.values().removeIf(column -> column < 0);
    if (origins == null) {
      origins =
          new Origins(
              options.keepsOrigins() ? List.copyOf(originColumns.keySet()) : List.of(), file);
    }
    further.addAll(filter.findIn(rows));
    row = made.newRow(further);
    reader = sample.spareColumns.read(rows, path, row, candidates.findIn(rows));
    return notes;
  }

  /** Adds records until the block is full, or returns false at the end of the current source. */
  public boolean fill(Block block) throws IOException {
    ReadPlan current = Objects.requireNonNull(plan);
    while (!block.isFull() && reader.next()) {
      line = linesBefore + row.line();
      if (offsetColumn >= 0) {
        offsets.see(
            topicColumn < 0 ? null : row.field(topicColumn),
            row.field(kafkaPartitionColumn),
            row.field(offsetColumn));
      }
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
    if (!filter.matches(row)) {
      return;
    }
    long time = plan.time().read(row);
    long arrival = plan.arrival() == null ? NO_TIME : plan.arrival().read(row);
    // Before the partition, which a bad row must not bring into being.
    long key = plan.keys() == null ? Block.NO_KEY : keyOf(plan.keys().read(row));
    NameColumn named = plan.partitions();
    Field value = named == null ? pathPartition : named.read(row);
    Field topic = topicColumn < 0 || named == null ? null : row.field(topicColumn);
    Field given = plan.inputs() == null ? pathInput : plan.inputs().read(row);
    Field input = given.length() == 0 && topic != null ? topic : given;
    long id = Partitions.fingerprint(input, value);
    if (!filter.isInPeriod(id, time, arrival, row.line())) {
      return;
    }
    int partition = partitioned ? partitions.number(id, input, value) : 0;
    if (partition < 0) {
      throw named == null
          ? Partitions.pastLimit()
          : named.pastLimit(row, value, TraceLimits.PARTITIONS + " partitions");
    }
    if (time == NO_TIME && untimed++ == 0) {
      firstUntimedLine = line;
    }
    long clock = plan.arrival() == null ? time : arrival;
    inClockOrder &= clock >= lastClock || clock == NO_TIME;
    lastClock = Math.max(lastClock, clock);
    block.add(partition, time, arrival, key, line, records++);
    if (row.readsSpares()) {
      candidates.see(row, partition, time);
    }
    sample().see(block);
    origins().add(row, originColumns);
  }

  /** Fewer spellings than for a time, since NA or -1 may well be a key. */
  private static long keyOf(Field key) {
    return key.length() == 0 || key.is("null") || key.is("\\N")
        ? Block.NULL_KEY
        : key.fingerprint();
  }

  /** Ends the current source. */
  public void finish(Rows rows) {
    offsets.finish(rows);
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

  public Origins origins() {
    return Objects.requireNonNull(origins);
  }

  /** Each partition's input, by name. */
  public List<String> inputs() {
    return partitions.inputs();
  }

  /** How many rows the options' selection has left out. */
  public long leftOut() {
    return filter.leftOut();
  }

  public Optional<KafkaTime> kafkaTime() {
    return Optional.ofNullable(kafkaTime);
  }

  public boolean isKafka() {
    return kafka;
  }

  public Offsets offsets() {
    return offsets;
  }

  public Optional<String> backwardColumn() {
    return candidates.runningBackward();
  }

  /** Whether the arrival times, or without them the event times, never fell. */
  public boolean isInClockOrder() {
    return inClockOrder;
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
