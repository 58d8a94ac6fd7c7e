package io.tidemark.traces.column;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.core.block.Block;
import io.tidemark.traces.column.TraceColumn.Origin;
import io.tidemark.traces.source.ColumnNames;
import io.tidemark.traces.source.Field;
import io.tidemark.traces.source.Row;
import io.tidemark.traces.source.Rows;
import io.tidemark.traces.source.TraceLimits;
import io.tidemark.traces.time.TextTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The records of a trace with the other columns that could name a partition or a sender: all of a
 * short one, and 32 to 64 evenly spaced stretches of a long one, in file order. The first {@link
 * #size} elements of each array count. Once the trace is read any thread may look, and none may
 * write.
 */
public final class RowSample {
  private static final int STRETCH = 4096;
  private static final int MOST_ROWS = 64 * STRETCH;
  private static final long FURTHEST = 1L << 60;

  /** The other columns, the likeliest first. */
  public final List<Labels> spares = new ArrayList<>();

  public int[] partitions = {};

  /** Event times, {@linkplain #clamp clamped}. */
  public long[] times = {};

  /** Arrival times, {@linkplain #clamp clamped}. */
  public long[] arrivals = {};

  public long[] lines = {};
  public int[] positions = {};
  public int size;

  /** How many records the whole trace has. */
  public long records;

  private Row row = new Row();
  private int partitionColumn = -1;
  private int topicColumn = -1;
  private @Nullable String firstTopic;
  private long stride = 1;
  private boolean taking = true;

  /** The spare columns are some of the first source's, and those that the files' paths give. */
  RowSample(ReadPlan plan, Set<String> pathColumns) {
    Envelope envelope = plan.sample.envelope;
    SpareChooser chooser = new SpareChooser(plan.sample);
    for (int column : chooser.choose(plan.timesAndPartition(), plan.time.columns().get(0))) {
      spares.add(new Labels(envelope.describe(column), false));
    }
    for (String name : pathColumns) {
      spares.add(new Labels(new TraceColumn(name, List.of(name), Origin.FILE_PATH), false));
    }
    int offsets = plan.partitions.isRead() ? -1 : chooser.offsets();
    if (offsets >= 0) {
      spares.add(new Labels(envelope.describe(offsets), /* ofOffsets= */ true));
    }
  }

  /**
   * Finds the spare columns by name in the next source, and lets its row keep them and {@code
   * others}. Nothing in them makes a row bad.
   */
  void keepIn(Rows source, Map<String, String> path, Row next, int[] others) {
    row = next;
    for (Labels spare : spares) {
      boolean inPath = spare.column.origin() == Origin.FILE_PATH;
      spare.number = inPath ? -1 : source.columns().indexOf(spare.column.name());
      spare.fromPath = inPath ? Field.of(path.getOrDefault(spare.column.name(), "")) : null;
    }
    partitionColumn = source.columns().indexOf("partition");
    topicColumn = Envelope.topicColumn(source.columns(), partitionColumn);
    IntStream own =
        IntStream.concat(spares.stream().mapToInt(s -> s.number), IntStream.of(topicColumn));
    row.keepSpares(IntStream.concat(own, IntStream.of(others)).toArray());
  }

  /** Lets the next rows get their spare columns, which takes time, only if they are sampled. */
  void resume() {
    row.readSpares(taking);
  }

  /** Keeps a time within 36 million years, so that no sum or difference of two overflows. */
  public static long clamp(long time) {
    return time == NO_TIME ? time : Math.max(-FURTHEST, Math.min(time, FURTHEST));
  }

  /** Returns whether it has every record of the trace. */
  public boolean isWhole() {
    return size == records;
  }

  /** Whether it has begun to pass over most stretches. */
  boolean isPastItsStart() {
    return stride > 1;
  }

  /** Whether it would read the spare columns of any of so many next records. */
  boolean wantsRows(int count) {
    long stretch = records / STRETCH;
    return !row.sparesEnded()
        && (taking || (records + count) / STRETCH / stride > stretch / stride);
  }

  /** Sees the block's last record, whose row is still the current one. */
  void see(Block block) {
    if (taking) {
      take(block, block.size - 1);
    }
    if (++records % STRETCH == 0) {
      taking = records / STRETCH % stride == 0;
      resume();
    }
  }

  private void take(Block block, int index) {
    if (size == MOST_ROWS) {
      dropEveryOtherStretch();
    } else if (size == times.length) {
      int length = Math.max(64, 2 * size);
      partitions = Arrays.copyOf(partitions, length);
      times = Arrays.copyOf(times, length);
      arrivals = Arrays.copyOf(arrivals, length);
      lines = Arrays.copyOf(lines, length);
      positions = Arrays.copyOf(positions, length);
      spares.forEach(labels -> labels.ids = Arrays.copyOf(labels.ids, length));
    }
    partitions[size] = block.partition(index);
    times[size] = clamp(block.times[index]);
    arrivals[size] = clamp(block.arrivals[index]);
    lines[size] = block.lines[index];
    positions[size] = (int) block.positions[index];
    for (int i = 0; i < spares.size(); i++) {
      Labels spare = spares.get(i);
      spare.ids[size] = row.readsSpares() ? spare.idOf(valueOf(spare)) : Labels.UNKNOWN;
    }
    size++;
  }

  private @Nullable Field valueOf(Labels spare) {
    int column = spare.number;
    Field topic = column == partitionColumn ? row.field(topicColumn) : null;
    if (topic == null) {
      return column < 0 ? spare.fromPath : row.field(column);
    }
    // The partitions of different topics are different.
    firstTopic = firstTopic == null ? topic.toString() : firstTopic;
    return topic.is(firstTopic) ? row.field(column) : Field.of(topic + "-" + row.text(column));
  }

  private void dropEveryOtherStretch() {
    List<Object> arrays = new ArrayList<>(List.of(partitions, times, arrivals, lines, positions));
    spares.forEach(labels -> arrays.add(labels.ids));
    size /= 2;
    stride *= 2;
    for (Object array : arrays) {
      for (int to = STRETCH; to < size; to += STRETCH) {
        System.arraycopy(array, 2 * to, array, to, STRETCH);
      }
    }
  }

  /** Picks from a sample the columns that could name a partition or a sender. */
  private record SpareChooser(ColumnSample sample) {
    private static final Pattern PARTITION = Pattern.compile("(?i).*(partition|shard|split).*");
    private static final Pattern SENDER =
        Pattern.compile(
            "(?i).*(device|sensor|host|node|source|sender|producer|client|server|machine|instance"
                + "|station|vehicle|region|site|gateway|meter|topic|key|user|tenant).*");
    private static final Pattern CALENDAR =
        Pattern.compile("(?i)(.*[-_. ])?(year|month|week|day|hour|minute|second)s?");
    private static final Pattern OFFSET = Pattern.compile("(?i)(kafka.?|_+)?offset");
    private static final Pattern MEASUREMENT = Pattern.compile("[-+]?\\d*[.,]\\d+([eE].*)?");
    private static final Pattern WHOLE = Pattern.compile("\\d{1,18}");
    private static final Pattern ELEMENT = Pattern.compile("\\*|\\d+");
    private static final int LONGEST_NAME = 100;
    private static final int LOOKED_AT = 10;

    /** Returns the likeliest first. {@code time} is one of those taken. */
    List<Integer> choose(List<Integer> taken, int time) {
      Map<Integer, Integer> ranks = new TreeMap<>();
      sample
          .columns(
              column -> !taken.contains(column) && liesBeside(column, time) && couldName(column))
          .forEach(column -> ranks.put(column, rank(column)));
      return ranks.keySet().stream()
          .filter(column -> ranks.getOrDefault(column, -1) >= 0)
          .sorted(Comparator.comparing(ranks::get))
          .limit(TraceLimits.SPARE_COLUMNS)
          .toList();
    }

    /** Returns the column of offsets, or -1 if there is none or the rows name their partition. */
    int offsets() {
      if (sample.names.stream().anyMatch(PARTITION.asMatchPredicate())) {
        return -1;
      }
      return sample
          .columns(column -> OFFSET.matcher(sample.names.get(column)).matches())
          .filter(column -> sample.envelope.isKafka() || countsUp(sample.texts(column)))
          .findFirst()
          .orElse(-1);
    }

    private static boolean countsUp(List<String> texts) {
      if (!texts.stream().allMatch(WHOLE.asMatchPredicate())) {
        return false;
      }
      long steps =
          IntStream.range(1, texts.size())
              .filter(i -> Long.parseLong(texts.get(i)) == Long.parseLong(texts.get(i - 1)) + 1)
              .count();
      return 2 * steps > texts.size();
    }

    /** A field in another array than the time's would change what the records are. */
    private boolean liesBeside(int column, int time) {
      List<String> path = sample.source.path(column);
      List<String> timePath = sample.source.path(time);
      int shared = 0;
      while (shared < Math.min(path.size(), timePath.size())
          && path.get(shared).equals(timePath.get(shared))) {
        shared++;
      }
      return sample.source.isTable()
          || path.stream().skip(Math.max(shared, 1)).noneMatch(ELEMENT.asMatchPredicate());
    }

    private boolean couldName(int column) {
      String name = sample.names.get(column);
      List<String> first = sample.first(column, LOOKED_AT);
      boolean bookkeeping =
          sample.envelope.describe(column).origin() == Origin.KAFKA_METADATA
              && !List.of("partition", "topic").contains(name);
      return !first.isEmpty()
          && !bookkeeping
          && !ColumnNames.saysTime(name)
          && !CALENDAR.matcher(name).matches()
          && !OFFSET.matcher(name).matches()
          && first.stream().noneMatch(SpareChooser::isNoName);
    }

    private static boolean isNoName(String text) {
      return text.length() > LONGEST_NAME
          || MEASUREMENT.matcher(text).matches()
          || (!WHOLE.matcher(text).matches() && TextTime.recognise(text) != null);
    }

    /**
     * Lower is likelier, and -1 is an id. A column that has one value so far stays in the running,
     * since a file often holds one partition after another.
     */
    private int rank(int column) {
      String name = sample.names.get(column);
      List<String> texts = sample.texts(column);
      long values = texts.stream().distinct().count();
      boolean repeats = 2 * values <= texts.size();
      if (PARTITION.matcher(name).matches() || ColumnNames.suitsChange(name)) {
        return 0;
      }
      if (SENDER.matcher(name).matches()) {
        return repeats ? 1 : 3;
      }
      if (repeats) {
        return values > 1 ? 2 : 4;
      }
      // Thousands of senders that take turns look like ids in a sample, unless they are counted up.
      return sample.rows >= Rows.PREVIEWED && !countsUp(texts) ? 5 : -1;
    }
  }
}
