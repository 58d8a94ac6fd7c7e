package io.tidemark.traces.log;

import io.tidemark.core.text.Text;
import io.tidemark.traces.csv.CsvGuess;
import io.tidemark.traces.log.LogSample.Column;
import io.tidemark.traces.source.ColumnNames;
import io.tidemark.traces.source.ReadOptions;
import io.tidemark.traces.source.Row;
import io.tidemark.traces.source.RowReader;
import io.tidemark.traces.source.Rows;
import io.tidemark.traces.source.TraceException;
import io.tidemark.traces.text.RewindableText;
import io.tidemark.traces.text.TextRows;
import io.tidemark.traces.time.LineSpelling;
import io.tidemark.traces.time.TimeFormat;
import io.tidemark.traces.time.TimeSpelling;
import java.io.IOException;
import java.io.Reader;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A line with a time at the log's place starts a record, and any other belongs to the record
 * before. The columns are the event time and whichever parts the user has named.
 */
public final class LogRecords extends TextRows {
  private static final String REQUEST = "] \"";
  private static final Pattern LONG_NUMBER = Pattern.compile("\\d{9,19}(\\.\\d+)?");
  private static final Pattern BRACKET_THEN_TEXT = Pattern.compile("\\[[^\\[\\]{\"]*] *[^ ,\\]]");

  private final LineParts parts;
  private final LogSample sample;
  private final LineTime marker;
  private final Map<String, Function<LineTime, @Nullable String>> columns = new LinkedHashMap<>();
  private final StringBuilder description = new StringBuilder("a log");
  private JoinedLines joined = new JoinedLines();

  private LogRecords(
      RewindableText text,
      LogSample sample,
      Column main,
      @Nullable TimeFormat pattern,
      ReadOptions options)
      throws TraceException {
    super(text);
    parts = new LineParts(pattern, sample.separator);
    this.sample = sample;
    Column time = sample.eventTime(main, options);
    // A time that only some records have leaves the others untimed.
    marker = (LogSample.shared(main, time).isEmpty() ? time : main).first();
    addTime(options.timeColumn() == null ? time.place().name() : options.timeColumn(), time);
    description.append(", whose records have a time in part ").append(marker.place().name());
    List<String> others =
        sample.all(main).stream().filter(c -> !c.equals(time)).map(c -> c.place().name()).toList();
    if (!others.isEmpty() && options.timeColumn() == null && options.arrivalColumn() == null) {
      description.append("; --time-column can also name ").append(ColumnNames.list(others));
    }
    if (options.arrivalColumn() != null) {
      addTime(
          options.arrivalColumn(), sample.named(main, options.arrivalColumn(), "--arrival-column"));
    }
    addName(options.partitionColumn(), "--partition-column", main);
    addName(options.keyColumn(), "--key-column", main);
  }

  private void addTime(String name, Column column) {
    LineTime.Place place = column.place();
    columns.putIfAbsent(
        name,
        marked -> {
          LineTime time = place.equals(marker.place()) ? marked : parts.timeAt(place);
          if (time != null) {
            return time.text();
          }
          return place.key().isEmpty() ? null : parts.value(place.key());
        });
  }

  private void addName(@Nullable String name, String option, Column records) throws TraceException {
    if (name == null) {
      return;
    }
    int number = name.matches("[1-9]\\d{0,5}") ? Integer.parseInt(name) : 0;
    Function<LineTime, @Nullable String> reader =
        marked -> number > 0 ? parts.text(number) : parts.value(name);
    for (LineTime record : records.times().values()) {
      parts.reset(record.line());
      String example = reader.apply(record);
      if (example != null) {
        columns.putIfAbsent(name, reader);
        description.append("; part ").append(name).append(" is first ").append(Text.quote(example));
        return;
      }
    }
    parts.reset(records.first().line());
    List<String> shown = new ArrayList<>();
    for (int part = 1; parts.get(part) != null; part++) {
      shown.add(part + ": " + parts.text(part));
    }
    throw TraceException.of(
        "%s %s matches no part of this log's lines; give the key of a key=value, or the number of"
            + " one of %s",
        option, Text.quote(name), ColumnNames.list(shown));
  }

  @Override
  protected RowReader open(Reader text, long linesBefore, Row row) {
    LogLines lines = new LogLines(text);
    joined = new JoinedLines();
    return () -> next(lines, row);
  }

  private boolean next(LogLines lines, Row row) throws IOException {
    while (lines.next()) {
      boolean indented = lines.isIndented(sample.margin, marker.place());
      parts.reset(lines.text);
      LineTime time = indented && marker.place().startsLine() ? null : markingTime();
      if (time == null || (indented && !sample.isAligned(lines, time))) {
        // An indented line with a time at the place is as suspect as any other.
        joined.join(lines, indented && time == null);
        continue;
      }
      joined.record(lines, time);
      row.begin(lines.number);
      int column = 0;
      for (Function<LineTime, @Nullable String> reader : columns.values()) {
        String value = reader.apply(time);
        row.set(column++, value == null ? "" : value);
      }
      return true;
    }
    return false;
  }

  private @Nullable LineTime markingTime() {
    LineTime.Place place = marker.place();
    LineTime time = parts.timeAt(place);
    if (time != null) {
      return time;
    }
    String value = place.key().isEmpty() ? null : parts.value(place.key());
    if (value != null) {
      // The key makes it a record, so a value that is no time is refused and not passed over.
      return new LineTime(place, marker.spelling(), value, 0, value.length());
    }
    // A wrong clock gives a number that would not have been taken for a time by its looks.
    String part = marker.isNumber() && place.key().isEmpty() ? parts.text(place.part()) : null;
    if (part != null && LONG_NUMBER.matcher(part).matches()) {
      return new LineTime(place, marker.spelling(), part, 0, part.length());
    }
    if (!marker.line().startsWith(REQUEST, marker.end())) {
      return null;
    }
    // In an access log, a list of proxies or a user's name may have spaces.
    return parts.times(LineParts.MOST).stream()
        .filter(moved -> moved.line().startsWith(REQUEST, moved.end()))
        .findFirst()
        .orElse(null);
  }

  @Override
  public List<String> columns() {
    return List.copyOf(columns.keySet());
  }

  @Override
  public String describe() {
    return description.toString();
  }

  @Override
  public Optional<String> warning() {
    return joined.warning();
  }

  @Override
  public long joinedLines() {
    return joined.count;
  }

  /** Whether the lines are a log even if they start with a bracket, or most of them are JSON. */
  public static boolean outweighsJson(List<String> lines, ReadOptions options) throws IOException {
    String first = lines.stream().filter(line -> !line.isBlank()).findFirst().orElse("").strip();
    boolean bracket = BRACKET_THEN_TEXT.matcher(first).lookingAt();
    boolean json = lines.stream().anyMatch(line -> line.startsWith("{"));
    if (!bracket && (!json || first.startsWith("{") || first.startsWith("["))) {
      return false;
    }
    LogSample sample = LogSample.of(lines, TimeSpelling.of(options).pattern());
    Column main = sample.main();
    return main != null
        && !main.first().line().startsWith("{")
        && main.place().key().isEmpty()
        && (bracket || (main.times().size() > 1 && 5 * main.times().size() >= sample.lineCount));
  }

  /** Tells a log from the table that its lines may resemble. */
  public static Rows logOrTable(RewindableText text, List<String> lines, ReadOptions options)
      throws IOException {
    CsvGuess table = new CsvGuess(text, lines, options);
    if (table.isCertain()) {
      return table.rows();
    }
    TimeFormat pattern = TimeSpelling.of(options).pattern();
    LogSample sample = LogSample.of(lines, pattern);
    Column main = sample.main();
    boolean namesFit =
        Stream.of(options.timeColumn(), options.partitionColumn(), options.keyColumn())
            .allMatch(table::couldHave);
    return main == null || (namesFit && table.outweighsLog(main.texts()))
        ? table.rows()
        : new LogRecords(text, sample, main, pattern, options);
  }

  /** Counts the lines that start no record, and notices those that look as if they should. */
  private static final class JoinedLines {
    /** How far past the start of the records' times a clock still stands at their place. */
    private static final int DATE_CHARS = 20;

    private static final int LONGEST_TRACE = 1000;
    private static final String REMEDY = " cut the file there and read each piece on its own.";

    private long count;
    private long records;
    private long sinceRecord;
    private long withClocks;
    private int timeStart;
    private boolean alarming;
    private String firstSuspect = "";
    private @Nullable LineSpelling spelling;
    private @Nullable String change;

    void record(LogLines line, LineTime time) {
      records++;
      sinceRecord = 0;
      timeStart = time.start();
      if (spelling != null && spelling != time.spelling() && change == null) {
        change =
            "The time is spelled in another way on line %d (%s). If its zone changes too,%s"
                .formatted(line.number, Text.quote(time.text()), REMEDY);
      }
      spelling = time.spelling();
    }

    void join(LogLines line, boolean indented) {
      count++;
      if (indented) {
        return;
      }
      int clock = LogLines.clockIn(line.text, line.text.length());
      boolean endless = ++sinceRecord == LONGEST_TRACE;
      boolean near = clock >= 0 && clock <= timeStart + DATE_CHARS && records > 0;
      withClocks += clock >= 0 ? 1 : 0;
      if (!alarming && (near || endless || (clock >= 0 && withClocks == 1))) {
        firstSuspect = "line " + line.number + " (" + Text.quote(line.text) + ")";
        alarming = near || endless;
      }
    }

    Optional<String> warning() {
      // Now and then a stack trace quotes a time.
      if (!alarming && withClocks <= Math.max(2, records / 100)) {
        return Optional.ofNullable(change);
      }
      return Optional.of(
          "Some lines were not counted as records, yet may have a time in another place or spelling,"
              + " such as %s. If the format changes,%s".formatted(firstSuspect, REMEDY));
    }
  }
}
