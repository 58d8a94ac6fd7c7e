package io.tidemark.traces.column;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.core.block.Block;
import io.tidemark.core.block.SpillFile;
import io.tidemark.core.text.Text;
import io.tidemark.traces.source.Chunks;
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
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Turns the rows of one source after another into blocks of records. It belongs to one thread, and
 * no other class writes its fields.
 */
public final class RowDecoder {
  /** What the first source settles for the whole trace. */
  public record First(
      TraceColumns columns,
      Optional<KafkaTime> kafkaTime,
      RowSample sample,
      Origins origins,
      ArrivalCandidates candidates) {}

  /**
   * A chunk as another thread has read it. Its block has the partitions' fingerprints in place of
   * their numbers, Kafka's offsets in place of the positions, and the source's own lines.
   */
  private record Decoded(Block block, RowValues values, long leftOut, long lastLine) {}

  public final Partitions partitions = new Partitions();
  public final Offsets offsets = new Offsets();
  public boolean kafka;
  public long greatestLeap;
  public long untimed;
  public long firstUntimedLine;
  public long skippedRows;

  /** The line of the first row that was passed over, and why it was. */
  public String firstSkipped = "";

  /** How many rows the options' selection has left out. */
  public long leftOut;

  /** Whether the arrival times, or without them the event times, never fell. */
  public boolean inClockOrder = true;

  private final ReadOptions options;
  private final boolean severalSources;
  private final SpillFile file;
  private final RowFilter period;
  private final Queue<Block> spareBlocks = new ConcurrentLinkedQueue<>();
  private final Set<String> warnings = new LinkedHashSet<>();
  private @Nullable First first;
  private @Nullable ReadPlan latest;
  private boolean partitioned;
  private long line;
  private long records;
  private long lastClock = NO_TIME;
  private long greatestTime = NO_TIME;

  public RowDecoder(ReadOptions options, boolean severalSources, SpillFile file) {
    this.options = options;
    this.severalSources = severalSources;
    this.file = file;
    period = new RowFilter(options.selection());
  }

  public First first() {
    return Objects.requireNonNull(first);
  }

  public Stream<String> warnings() {
    Stream<String> years = Stream.ofNullable(latest).flatMap(p -> p.years.warning().stream());
    return Stream.concat(warnings.stream(), years);
  }

  /** Goes on with the next source. */
  public Pass start(Source source, Rows rows) throws IOException {
    ReadPlan plan = new ReadPlan(rows, source.pathColumns(), options, latest);
    boolean isFirst = latest == null;
    if (isFirst) {
      first = settle(plan, source.pathColumns().keySet());
    }
    latest = plan;
    warnings.addAll(plan.warnings);
    return new Pass(plan, source, rows, isFirst ? plan.notes : List.of());
  }

  private First settle(ReadPlan plan, Set<String> inPath) {
    TraceColumns columns = plan.describe();
    kafka = plan.sample.envelope.isKafka();
    partitioned = columns.partition() != null || options.withoutNone().inputColumn() != null;
    OtherTimes others = new OtherTimes(plan.sample, plan.time);
    boolean stamped = columns.time().origin() == TraceColumn.Origin.KAFKA_TIMESTAMP;
    boolean seeksArrivals = !kafka && !ReadOptions.NONE.equals(options.arrivalColumn());
    Set<String> pathColumns = new TreeSet<>(severalSources ? inPath : Set.of());
    pathColumns.removeAll(List.of(plan.partitions.name(), plan.inputs.name()));
    List<String> origins =
        plan.origins.keySet().stream()
            .filter(name -> options.keepsOrigins() && plan.origins.getOrDefault(name, -1) >= 0)
            .toList();
    return new First(
        columns,
        stamped ? Optional.of(others.inPayloads()) : Optional.empty(),
        new RowSample(plan, pathColumns),
        new Origins(origins, file),
        new ArrivalCandidates(seeksArrivals ? others.couldBeArrivals() : List.of()));
  }

  /** The reading of one source. */
  public final class Pass {
    /** What was assumed of the source, if it is the first. */
    public final List<String> notes;

    private final ReadPlan plan;
    private final Envelope envelope;
    private final RowSample sample = first().sample;
    private final String place;
    private final long linesBefore = line;
    private final boolean cutsPeriod;
    private final Row row;
    private final RowValues values;
    private final @Nullable ChunkReader<Decoded> chunks;
    private final RowReader reader;
    private Decoded decoded;
    private int taken;

    private Pass(ReadPlan plan, Source source, Rows rows, List<String> notes) throws IOException {
      this.plan = plan;
      this.notes = notes;
      envelope = plan.sample.envelope;
      place = severalSources ? " of " + source.name() : "";
      cutsPeriod = options.selection().hasPeriod() && rows.partitions().isEmpty();
      boolean asInKafka =
          plan.partitions.column() == envelope.partition
              && (!plan.inputs.isRead() || plan.inputs.column() == plan.topicColumn);
      if (asInKafka) {
        for (Rows.Partition each : rows.partitions()) {
          partitions.declare(each);
        }
      }
      offsets.declare(rows);
      row = plan.newRow();
      values = new RowValues(plan, plan.time, plan.arrival);
      decoded = new Decoded(new Block(0), values, 0, 0);
      sample.keepIn(rows, source.pathColumns(), row, first().candidates.findIn(rows));

      boolean offsetsByPartition = asInKafka && options.selection().where().isEmpty();
      boolean inChunks =
          values.canCopy()
              && first().origins.names().isEmpty()
              && (envelope.offset < 0 || offsetsByPartition);
      Chunks cut = inChunks ? rows.cut(row).orElse(null) : null;
      chunks = cut == null ? null : new ChunkReader<>(cut, row, this::decoding);
      reader = chunks == null ? rows.read(row) : chunks;
      // A source settles what it wants when it starts to read, so a pause can begin only then.
      sample.resume();
    }

    /** Adds records until the block is full, or returns false at the end of the source. */
    public boolean fill(Block block) throws IOException {
      while (!block.isFull()) {
        if (taken < decoded.block.size) {
          takeDecoded(block);
        } else if (reader.next()) {
          takeRow(block);
        } else if (chunks != null && chunks.hasMore()) {
          chunks.advance(sample.isPastItsStart(), this::isUsable).ifPresent(this::startDecoded);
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

    private void takeRow(Block block) throws TraceException {
      line = linesBefore + row.line();
      offsets.see(
          row.field(plan.topicColumn), row.field(envelope.partition), row.field(envelope.offset));
      try {
        if (row.problem() != null) {
          throw new BadValue(row.problem());
        }
        if (!plan.selects(row)) {
          leftOut++;
          return;
        }
        // Before the partition, which a bad row must not bring into being.
        values.read(row);
      } catch (BadValue e) {
        skip(String.valueOf(e.getMessage()));
        return;
      }
      if (!isInPeriod(values.id, values.time, values.arrival)) {
        return;
      }
      int partition =
          partitioned ? partitions.number(values.id, values.input, values.partition) : 0;
      if (partition < 0) {
        throw plan.partitions.isRead()
            ? plan.partitions.pastLimit(
                row, values.partition, TraceLimits.PARTITIONS + " partitions")
            : Partitions.pastLimit();
      }
      if (row.readsSpares()) {
        first().candidates.see(row, partition, values.time);
      }
      add(block, partition, values.time, values.arrival, values.key);
      first().origins.add(row, plan.origins);
    }

    private Callable<Optional<Decoded>> decoding(Chunks.Chunk chunk) {
      RowValues asItStands = values.copy();
      return () -> decode(chunk, plan, asItStands);
    }

    private boolean isUsable(Decoded chunk) {
      return chunk.lastLine > 0
          && values.agreesWith(chunk.values)
          && !sample.wantsRows(chunk.block.size)
          && (!partitioned || partitions.knowsAll(chunk.block.partitions, chunk.block.size));
    }

    private void startDecoded(Decoded chunk) {
      spareBlocks.add(decoded.block);
      decoded = chunk;
      taken = 0;
      leftOut += chunk.leftOut;
      line = linesBefore + chunk.lastLine;
    }

    private void takeDecoded(Block block) throws TraceException {
      Block from = decoded.block;
      int i = taken;
      for (; i < from.size && !block.isFull(); i++) {
        long id = from.partitions[i];
        line = linesBefore + from.lines[i];
        if (envelope.offset >= 0) {
          offsets.see(id, from.positions[i]);
        }
        if (isInPeriod(id, from.times[i], from.arrivals[i])) {
          int partition = partitioned ? partitions.known(id) : 0;
          add(block, partition, from.times[i], from.arrivals[i], from.keys[i]);
        }
      }
      taken = i;
      line = linesBefore + decoded.lastLine;
    }

    private boolean isInPeriod(long id, long time, long arrival) throws TraceException {
      boolean inside = !cutsPeriod || period.isInPeriod(id, time, arrival, line - linesBefore);
      leftOut += inside ? 0 : 1;
      return inside;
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
      long clock = plan.arrival == null ? time : arrival;
      if (inClockOrder && clock != NO_TIME) {
        inClockOrder = clock >= lastClock;
        lastClock = clock;
      }
      block.add(partition, time, arrival, key, line, records++);
      sample.see(block);
    }

    private void skip(String problem) throws TraceException {
      if (!options.skipBadRows()) {
        throw TraceException.atLine(row.line(), "%s (--skip-bad-rows skips such rows)", problem);
      }
      if (skippedRows++ == 0) {
        firstSkipped = "line " + row.line() + place + ": " + problem;
      }
    }
  }

  /** Runs on any thread, and gives nothing or throws if a row is unusual. */
  private Optional<Decoded> decode(Chunks.Chunk chunk, ReadPlan plan, RowValues asItStands)
      throws IOException, BadValue {
    // Made by this thread, so that no other writes to the same cache lines.
    RowValues read = asItStands.copy();
    Row row = plan.newRow();
    row.endSpares();
    int offsetColumn = plan.sample.envelope.offset;
    Block spare = spareBlocks.poll();
    int most = (int) chunk.mostRows();
    Block block = spare != null && spare.times.length >= most ? spare : new Block(most + most / 8);
    block.size = 0;
    long count = 0;
    long lastLine = 0;
    for (RowReader rows = chunk.readPlain(row); rows.next(); count++) {
      if (row.problem() != null) {
        return Optional.empty();
      }
      read.read(row);
      lastLine = row.line();
      if (plan.selects(row)) {
        long offset = offsetColumn < 0 ? 0 : Long.parseLong(row.text(offsetColumn));
        block.add(0, read.time, read.arrival, read.key, lastLine, offset);
        block.partitions[block.size - 1] = read.id;
      }
    }
    return Optional.of(new Decoded(block, read, count - block.size, lastLine));
  }
}
