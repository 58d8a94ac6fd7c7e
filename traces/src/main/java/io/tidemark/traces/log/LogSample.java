package io.tidemark.traces.log;

import io.tidemark.core.text.Text;
import io.tidemark.traces.log.LineTime.Place;
import io.tidemark.traces.log.LogSample.Column;
import io.tidemark.traces.source.ColumnNames;
import io.tidemark.traces.source.ReadOptions;
import io.tidemark.traces.source.TraceException;
import io.tidemark.traces.time.LineSpelling;
import io.tidemark.traces.time.TextTime;
import io.tidemark.traces.time.TimeFormat;
import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The times in a file's first lines, by their place. */
final class LogSample {
  private static final int PARTS = 40;
  private static final int ENOUGH_TIMES = 200;
  private static final List<Character> SEPARATORS = List.of('\t', ',', ';', '|');
  private static final Predicate<String> OWN_TIME =
      Pattern.compile("(?i)@?(t|ts|time|timestamp)").asMatchPredicate();

  /** Every zone is a whole number of these from every other. */
  private static final int QUARTER_HOUR_SECONDS = 900;

  /** The times at one place, by line. */
  record Column(Place place, NavigableMap<Long, LineTime> times) {
    LineTime first() {
      return times.firstEntry().getValue();
    }

    Map<Long, String> texts() {
      return times.entrySet().stream()
          .collect(Collectors.toMap(Map.Entry::getKey, entry -> entry.getValue().text()));
    }

    boolean mostly(Predicate<LineTime> kind) {
      return 2 * times.values().stream().filter(kind).count() > times.size();
    }
  }

  final char separator;
  final int margin;
  private final Map<Place, Column> columns = new LinkedHashMap<>();
  int lineCount;
  private int clockLines;
  /* A first field that is padded on its left is told from an indented line by the time after it,
   * which stands right under the time before. These keep where the times stood. */
  private final Map<Place, Integer> last = new HashMap<>();
  private final Map<Place, Integer> ofRecords = new HashMap<>();

  private LogSample(List<String> first, @Nullable TimeFormat pattern, char separator)
      throws IOException {
    this.separator = separator;
    String text = String.join("\n", first);
    int least = Integer.MAX_VALUE;
    for (LogLines lines = new LogLines(new StringReader(text)); least > 0 && lines.next(); ) {
      least = Math.min(least, lines.indent);
    }
    margin = least;
    LineParts parts = new LineParts(pattern, separator);
    int timedLines = 0;
    for (LogLines lines = new LogLines(new StringReader(text));
        timedLines < ENOUGH_TIMES && lines.next(); ) {
      boolean atMargin = lines.indent - margin < 2;
      lineCount += atMargin ? 1 : 0;
      clockLines += atMargin && LogLines.clockIn(lines.text, lines.text.length()) >= 0 ? 1 : 0;
      parts.reset(lines.text);
      boolean timed = false;
      for (LineTime time : parts.times(PARTS)) {
        if (canStartRecord(lines, time)) {
          timed = true;
          columns
              .computeIfAbsent(time.place(), place -> new Column(place, new TreeMap<>()))
              .times
              .putIfAbsent(lines.number, time);
        }
      }
      timedLines += timed ? 1 : 0;
    }
  }

  /** A separator straight after the time, with no space, is taken to part the whole line. */
  static LogSample of(List<String> lines, @Nullable TimeFormat pattern) throws IOException {
    LogSample sample = new LogSample(lines, pattern, LineParts.BLANKS);
    Column main = sample.main();
    for (char separator : SEPARATORS) {
      if (main != null && main.place.key().isEmpty() && main.mostly(t -> precedes(t, separator))) {
        LogSample parted = new LogSample(lines, pattern, separator);
        Column found = parted.main();
        return found != null && found.times.size() >= main.times.size() ? parted : sample;
      }
    }
    return sample;
  }

  private static boolean precedes(LineTime time, char separator) {
    int end = time.end() + (time.line().startsWith("\"", time.end()) ? 1 : 0);
    return time.line().startsWith(String.valueOf(separator), end)
        && (separator == '\t' || !time.line().startsWith(" ", end + 1));
  }

  /** The place that marks the records, or null if the lines are no log. */
  @Nullable Column main() {
    List<Column> usable = columns.values().stream().filter(this::couldMarkRecords).toList();
    int most = usable.stream().mapToInt(column -> column.times.size()).max().orElse(0);
    // Stack traces may quote times more often than records start.
    return usable.stream()
        .filter(column -> column.times.size() * (column.place.startsLine() ? 10 : 2) > most)
        .min(
            Comparator.comparing((Column column) -> column.first().spelling() != LineSpelling.GIVEN)
                .thenComparing(column -> column.first().isInJson())
                .thenComparing(column -> !column.place.startsLine())
                .thenComparing(column -> 10 * column.times.size() < 9 * most)
                .thenComparing(column -> column.first().start()))
        .orElse(null);
  }

  private boolean couldMarkRecords(Column column) {
    int count = column.times.size();
    if (column.mostly(LineTime::isNumber)) {
      // Ids have the size of epoch times, and the real time may be in a spelling that is not known.
      String key = column.place.key();
      return 4 * count > lineCount
          && (key.isEmpty()
              ? !column.mostly(time -> LogLines.clockIn(time.line(), time.start()) >= 0)
              : ColumnNames.suitsTime(key));
    }
    return 2 * count >= lineCount
        || (count > 1 && column.place.startsLine())
        // Not if the other lines have clocks: those are the records, and these only quote a date.
        || (count > 1 && 20 * count >= lineCount && 2 * count >= clockLines);
  }

  static List<Long> shared(Column one, Column other) {
    return one.times.keySet().stream().filter(other.times::containsKey).toList();
  }

  /** Whether this time can start a record. Call it for each time of the first lines, in order. */
  private boolean canStartRecord(LogLines line, LineTime time) {
    int column = line.indent + time.start();
    boolean underTheLast = Objects.equals(last.put(time.place(), column), column);
    if (line.isIndented(margin, time.place()) && (time.place().startsLine() || !underTheLast)) {
      return false;
    }
    ofRecords.put(time.place(), column);
    return true;
  }

  /** Whether the time stands where those of the first records stood. */
  boolean isAligned(LogLines line, LineTime time) {
    return Objects.equals(ofRecords.get(time.place()), line.indent + time.start());
  }

  /** Decides which of the times in the lines is the event time, or refuses to. */
  Column eventTime(Column main, ReadOptions options) throws TraceException {
    if (options.timeColumn() != null) {
      return named(main, options.timeColumn(), "--time-column");
    }
    List<Column> found = new ArrayList<>(all(main));
    for (String taken :
        Arrays.asList(options.arrivalColumn(), options.partitionColumn(), options.keyColumn())) {
      found = narrowed(found, c -> taken == null || !ColumnNames.same(c.place().name(), taken));
    }
    found = narrowed(found, column -> column.first().spelling() == LineSpelling.GIVEN);
    found = narrowed(found, column -> !column.first().isInJson());
    // Numbers in the message are mostly ids.
    found =
        narrowed(found, c -> !c.first().isNumber() || c.first().start() <= main.first().start());
    Column first = found.get(0);
    if (found.stream().allMatch(other -> other.equals(first) || isSameMoment(first, other))) {
      // A local time may repeat an hour when the clocks change, and an epoch time cannot.
      return narrowed(found, LogSample::isAbsolute).stream()
          .max(Comparator.comparing(LogSample::hasFractions))
          .orElse(first);
    }
    if (first.place().startsLine()
        && !first.first().isNumber()
        && found.get(1).place().part() != 2) {
      return first;
    }
    found = narrowed(found, column -> OWN_TIME.test(column.place().key()));
    if (found.size() > 1) {
      throw TraceException.atLine(
          first.times().firstKey(),
          "several parts of the line could be the event time (%s); choose one, as in --time-column"
              + " %s",
          list(found),
          first.place().name());
    }
    return found.get(0);
  }

  /** The times that nearly every record has, from left to right. */
  List<Column> all(Column main) {
    Stream<Column> beside =
        columns.values().stream()
            .filter(other -> !other.place.equals(main.place))
            .filter(other -> 10 * shared(main, other).size() >= 9 * main.times.size());
    long line = main.times().firstKey();
    return Stream.concat(Stream.of(main), beside)
        .sorted(Comparator.comparing(c -> c.times().getOrDefault(line, c.first()).start()))
        .toList();
  }

  Column named(Column main, String name, String option) throws TraceException {
    Optional<Column> found =
        columns.values().stream()
            .filter(column -> ColumnNames.same(column.place().name(), name))
            .max(Comparator.comparing(column -> column.times().size()));
    if (found.isEmpty()) {
      throw TraceException.of(
          "%s %s names no time in this log's lines; give the number or key of one (%s), or the"
              + " pattern of another with --time-format",
          option, Text.quote(name), list(all(main)));
    }
    return found.get();
  }

  private static String list(List<Column> columns) {
    return ColumnNames.list(
        columns.stream().map(c -> c.place().name() + ": " + c.first().text()).toList());
  }

  private static List<Column> narrowed(List<Column> columns, Predicate<Column> better) {
    return columns.stream().anyMatch(better) ? columns.stream().filter(better).toList() : columns;
  }

  /** Some logs write each time twice, such as in epoch seconds and for people. */
  private static boolean isSameMoment(Column one, Column other) {
    return one.first().spelling() != other.first().spelling()
        && shared(one, other).stream()
            .allMatch(line -> second(one.times().get(line)) == second(other.times().get(line)));
  }

  private static long second(@Nullable LineTime time) {
    String text = time == null ? "" : time.text();
    if (time != null && time.isNumber()) {
      return Long.parseLong(text.substring(0, text.startsWith("9") ? 9 : 10))
          % QUARTER_HOUR_SECONDS;
    }
    TextTime parts = TextTime.recognise(text);
    return parts == null ? -1 : parts.clock() / 1000 % QUARTER_HOUR_SECONDS;
  }

  private static boolean isAbsolute(Column column) {
    TextTime parts = TextTime.recognise(column.first().text());
    return column.first().isNumber() || (parts != null && !parts.zone().isEmpty());
  }

  private static boolean hasFractions(Column column) {
    LineTime time = column.first();
    return time.isNumber()
        ? time.text().length() > 10
        : time.text().matches(".*[:.]\\d\\d[:.]\\d\\d[.,:]\\d{3}.*");
  }
}
