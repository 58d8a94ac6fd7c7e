package io.tidemark.traces.column;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.core.block.Block;
import io.tidemark.core.block.SpillFile;
import io.tidemark.core.text.Text;
import io.tidemark.traces.source.Chunks;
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
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns the rows of one source after another into blocks of records. It belongs to one thread. */
public final class RowDecoder {
  /**
   * A chunk as another thread has read it. Its block has the partitions' fingerprints in place of
   * their numbers, Kafka's offsets in place of the positions, and the source's own lines.
   */
  private record Decoded(Block block, RowValues values, long leftOut, long lastLine) {}

  private final ReadOptions options;
  private final boolean severalSources;
  private final SpillFile file;
  private final RowFilter filter;
  private final Partitions partitions = new Partitions();
  private final Queue<Block> spareBlocks = new ConcurrentLinkedQueue<>();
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
  private @Nullable RowValues values;
  private @Nullable ChunkReader<Decoded> chunks;
  private Block decoded = new Block(0);
  private int taken;
  private long lastDecodedLine;
  private long linesBefore;

  private long line;
  private long records;
  private long lastClock = NO_TIME;
  private boolean inClockOrder = true;
  private long greatestTime = NO_TIME;
  private long greatestLeap;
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
    Field pathPartition =
        fromPath == null ? RowValues.UNNAMED : Field.of(path.getOrDefault(fromPath, ""));
    Field pathInput =
        inputFromPath == null ? RowValues.UNNAMED : Field.of(path.getOrDefault(inputFromPath, ""));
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
    RowValues read = new RowValues(made, topicColumn, pathInput, pathPartition);
    values = read;
    sample.spareColumns.keepIn(rows, path, row, candidates.findIn(rows));
    boolean offsetsByPartition =
        partitionColumn == envelope.partition && byTopic && options.selection().where().isEmpty();
    Optional<Chunks> cut =
        read.canCopy() && origins.names().isEmpty() && (offsetColumn < 0 || offsetsByPartition)
            ? rows.cut(row)
            : Optional.empty();
    chunks =
        cut.map(
                each ->
                    new ChunkReader<>(
                        each,
                        row,
                        chunk -> decoding(chunk, read.copy(), () -> made.newRow(further))))
            .orElse(null);
    reader = chunks == null ? rows.read(row) : chunks;
    // A source settles what it wants when it starts to read, so a pause can begin only then.
    sample.spareColumns.resume();
    return notes;
  }

  /** Adds records until the block is full, or returns false at the end of the current source. */
  public boolean fill(Block block) throws IOException {
    RowValues current = Objects.requireNonNull(values);
    while (!block.isFull()) {
      if (taken < decoded.size) {
        takeDecoded(block);
      } else if (reader.next()) {
        takeRow(current, block);
      } else if (chunks != null && chunks.hasMore()) {
        chunks
            .advance(sample().isPastItsStart(), chunk -> isUsable(chunk, current))
            .ifPresent(this::startDecoded);
      } else {
        break;
      }
    }
    if (records > TraceLimits.RECORDS) {
      throw new TraceException(
          "the trace is past the limit of " + Text.count(TraceLimits.RECORDS, "record"));
    }
    return block.isFull();
  }

  private void takeRow(RowValues read, Block block) throws TraceException {
    line = linesBefore + row.line();
    if (offsetColumn >= 0) {
      offsets.see(
          topicColumn < 0 ? null : row.field(topicColumn),
          row.field(kafkaPartitionColumn),
          row.field(offsetColumn));
    }
    try {
      if (row.problem() != null) {
        throw new BadValue(row.problem());
      }
      if (!filter.matches(row)) {
        filter.leaveOut(1);
        return;
      }
      // Before the partition, which a bad row must not bring into being.
      read.read(row);
    } catch (BadValue e) {
      skip(String.valueOf(e.getMessage()));
      return;
    }
    if (!filter.isInPeriod(read.id, read.time, read.arrival, row.line())) {
      return;
    }
    int partition = partitioned ? partitions.number(read.id, read.input, read.partition) : 0;
    if (partition < 0) {
      NameColumn named = Objects.requireNonNull(plan).partitions();
      throw named == null
          ? Partitions.pastLimit()
          : named.pastLimit(row, read.partition, TraceLimits.PARTITIONS + " partitions");
    }
    if (row.readsSpares()) {
      candidates.see(row, partition, read.time);
    }
    add(block, partition, read.time, read.arrival, read.key);
    origins().add(row, originColumns);
  }

  private Callable<Optional<Decoded>> decoding(
      Chunks.Chunk chunk, RowValues asItStands, Supplier<Row> newRow) {
    int offsetAt = offsetColumn;
    RowFilter where = filter.forAnotherThread();
    return () -> {
      // Made by this thread, so that no other writes to the same cache lines.
      RowValues read = asItStands.copy();
      Row own = newRow.get();
      own.endSpares();
      Block spare = spareBlocks.poll();
      int most = (int) chunk.mostRows();
      Block block =
          spare != null && spare.times.length >= most ? spare : new Block(most + most / 8);
      block.size = 0;
      RowReader rows = chunk.readPlain(own);
      long count = 0;
      long lastLine = 0;
      for (; rows.next(); count++) {
        if (own.problem() != null) {
          return Optional.empty();
        }
        addPlain(own, read, where, offsetAt, block);
        lastLine = own.line();
      }
      return Optional.of(new Decoded(block, read, count - block.size, lastLine));
    };
  }

  private static void addPlain(
      Row row, RowValues read, RowFilter where, int offsetColumn, Block block)
      throws BadValue, TraceException {
    read.read(row);
    if (where.matches(row)) {
      block.add(
          0,
          read.time,
          read.arrival,
          read.key,
          row.line(),
          offsetColumn < 0 ? 0 : Long.parseLong(row.text(offsetColumn)));
      block.partitions[block.size - 1] = read.id;
    }
  }

  private boolean isUsable(Decoded chunk, RowValues current) {
    return chunk.lastLine > 0
        && current.agreesWith(chunk.values)
        && !sample().wantsRows(chunk.block.size)
        && (!partitioned || partitions.knowsAll(chunk.block.partitions, chunk.block.size));
  }

  private void startDecoded(Decoded chunk) {
    spareBlocks.add(decoded);
    decoded = chunk.block;
    taken = 0;
    filter.leaveOut(chunk.leftOut);
    lastDecodedLine = chunk.lastLine;
    line = linesBefore + chunk.lastLine;
  }

  private void takeDecoded(Block block) throws TraceException {
    Block from = decoded;
    int i = taken;
    for (; i < from.size && !block.isFull(); i++) {
      long id = from.partitions[i];
      line = linesBefore + from.lines[i];
      if (offsetColumn >= 0) {
        offsets.see(id, from.positions[i]);
      }
      if (filter.isInPeriod(id, from.times[i], from.arrivals[i], from.lines[i])) {
        add(
            block,
            partitioned ? partitions.known(id) : 0,
            from.times[i],
            from.arrivals[i],
            from.keys[i]);
      }
    }
    taken = i;
    line = linesBefore + lastDecodedLine;
  }

  private void add(Block block, int partition, long time, long arrival, long key) {
    if (time != NO_TIME) {
      long clamped = RowSample.clamp(time);
      greatestLeap =
          Math.max(greatestLeap, greatestTime == NO_TIME ? 0 : Math.abs(clamped - greatestTime));
      greatestTime = Math.max(greatestTime, clamped);
    } else if (untimed++ == 0) {
      firstUntimedLine = line;
    }
    long clock = Objects.requireNonNull(plan).arrival() == null ? time : arrival;
    if (inClockOrder && clock != NO_TIME) {
      inClockOrder = clock >= lastClock;
      lastClock = clock;
    }
    block.add(partition, time, arrival, key, line, records++);
    sample().see(block);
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

  public long greatestLeap() {
    return greatestLeap;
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
