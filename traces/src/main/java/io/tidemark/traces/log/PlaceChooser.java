package io.tidemark.traces.log;

import io.tidemark.core.text.Text;
import io.tidemark.traces.log.LogSample.Column;
import io.tidemark.traces.source.ColumnNames;
import io.tidemark.traces.source.ReadOptions;
import io.tidemark.traces.source.TraceException;
import io.tidemark.traces.time.LineSpelling;
import io.tidemark.traces.time.TextTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides which of the times in a log's lines is the event time, or refuses to. */
record PlaceChooser(LogSample sample, Column main) {
  private static final Predicate<String> OWN_TIME =
      Pattern.compile("(?i)@?(t|ts|time|timestamp)").asMatchPredicate();

  /** Every zone is a whole number of these from every other. */
  private static final int QUARTER_HOUR_SECONDS = 900;

  Column eventTime(ReadOptions options) throws TraceException {
    if (options.timeColumn() != null) {
      return named(options.timeColumn(), "--time-column");
    }
    List<Column> found = new ArrayList<>(all());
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
      return narrowed(found, PlaceChooser::isAbsolute).stream()
          .max(Comparator.comparing(PlaceChooser::hasFractions))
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
  List<Column> all() {
    List<Column> beside = sample.beside(main);
    long line = main.times().firstKey();
    return Stream.concat(Stream.of(main), beside.stream())
        .sorted(Comparator.comparing(c -> c.times().getOrDefault(line, c.first()).start()))
        .toList();
  }

  Column named(String name, String option) throws TraceException {
    Optional<Column> found =
        sample.columns().stream()
            .filter(column -> ColumnNames.same(column.place().name(), name))
            .max(Comparator.comparing(column -> column.times().size()));
    if (found.isEmpty()) {
      throw TraceException.of(
          "%s %s names no time in this log's lines; give the number or key of one (%s), or the"
              + " pattern of another with --time-format",
          option, Text.quote(name), list(all()));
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
        && LogSample.shared(one, other).stream()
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
