package io.tidemark.traces.column;

import io.tidemark.traces.column.TraceColumn.Origin;
import io.tidemark.traces.source.ColumnNames;
import io.tidemark.traces.source.Rows;
import io.tidemark.traces.source.TraceLimits;
import io.tidemark.traces.time.TextTime;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Picks from a sample the columns that could name a partition or a sender. */
record SpareChooser(ColumnSample sample) {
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
        .columns(column -> !taken.contains(column) && liesBeside(column, time) && couldName(column))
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
