package io.tidemark.traces.column;

import io.tidemark.core.text.Text;
import io.tidemark.traces.json.StarPath;
import io.tidemark.traces.source.ColumnNames;
import io.tidemark.traces.source.Field;
import io.tidemark.traces.source.NoRecords;
import io.tidemark.traces.source.ReadOptions;
import io.tidemark.traces.source.Row;
import io.tidemark.traces.source.RowReader;
import io.tidemark.traces.source.Rows;
import io.tidemark.traces.source.Selection;
import io.tidemark.traces.source.Selection.Condition;
import io.tidemark.traces.source.TraceException;
import io.tidemark.traces.source.TraceLimits;
import io.tidemark.traces.time.TimeParser;
import io.tidemark.traces.time.TimeSpelling;
import io.tidemark.traces.time.Years;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Everything that is decided from the start of a source, before its first record is handed out. */
final class ReadPlan {
  /** How far to look for a date, such as the 13th, that tells day from month. */
  private static final int ORDER_CHARS = 2 * TraceLimits.RECORD_CHARS;

  private static final int ORDER_ROWS = ORDER_CHARS / "1/1/26".length();

  /** The conditions on one column, of whose equalities any one is enough. */
  private record Where(int column, List<Condition> all) {
    boolean holds(Row row) {
      Field field = Objects.requireNonNullElse(row.field(column), NameColumn.EMPTY);
      boolean anyWanted = false;
      for (Condition condition : all) {
        if (field.is(condition.value())) {
          return condition.equal();
        }
        anyWanted |= condition.equal();
      }
      return !anyWanted;
    }
  }

  final ColumnSample sample;
  final RowTime time;
  final @Nullable RowTime arrival;
  final NameColumn partitions;
  final NameColumn keys;
  final NameColumn inputs;
  final int topicColumn;

  /** Shared by both times and all parts, so that they cross New Year together. */
  final Years years;

  /** What was assumed, a sentence each. */
  final List<String> notes = new ArrayList<>();

  /** What is likely misread, likewise. */
  final List<String> warnings = new ArrayList<>();

  /** The columns by which a user finds a record again, each -1 if there is none. */
  final Map<String, Integer> origins = new LinkedHashMap<>();

  private final List<Where> where = new ArrayList<>();
  private final String timeName;

  /**
   * @param path the columns that the source's path gives
   * @param asked as the user gave them, which shows where Kafka's columns may be read unasked
   * @param earlier the plan of the part before, whose times this one must read alike
   */
  ReadPlan(Rows source, Map<String, String> path, ReadOptions asked, @Nullable ReadPlan earlier)
      throws IOException {
    ReadOptions given = asked.withoutNone();
    TimeSpelling spelling = TimeSpelling.of(given);
    if (earlier != null) {
      spelling = spelling.withOrder(earlier.time.parser().order());
    }
    sample = new ColumnSample(source);
    if (sample.names.isEmpty()) {
      throw new NoRecords("the file holds no records with a value");
    }
    years = earlier == null ? new Years() : earlier.years;
    ColumnChooser chooser = new ColumnChooser(sample, spelling, years);
    List<Integer> timeColumns;
    List<Integer> arrivalColumns;
    NameColumn named;
    try {
      timeColumns = joined(source, given.timeColumn(), "--time-column");
      arrivalColumns = joined(source, given.arrivalColumn(), "--arrival-column");
      named = NameColumn.find("--partition-column", source, given.partitionColumn(), path);
      keys = NameColumn.find("--key-column", source, given.keyColumn(), Map.of());
      inputs = NameColumn.find("--input-column", source, given.inputColumn(), path);
      if (timeColumns.isEmpty()) {
        List<Integer> taken = new ArrayList<>(arrivalColumns);
        taken.addAll(List.of(named.column(), keys.column(), inputs.column()));
        timeColumns =
            List.of(earlier == null ? chooser.findTime(taken) : sameAs(earlier.timeName, source));
      }
    } catch (TraceException e) {
      String name = given.timeColumn();
      boolean settled = name != null && ColumnNames.matches(sample.names, name).size() == 1;
      throw source.isTable() || settled
          ? e
          : StarPath.suggestFor(sample.namesHolding(spelling::couldBeTime), sample.rows == 1)
              .orElse(e);
    }
    timeName = sample.names.get(timeColumns.get(0));
    time = chooser.time(timeColumns, spelling);

    Envelope envelope = sample.envelope;
    boolean asKafka =
        asked.partitionColumn() == null
            && envelope.partition >= 0
            && (earlier == null || earlier.partitions.isRead());
    partitions = asKafka ? NameColumn.at(named.option(), source, envelope.partition) : named;
    if (asked.arrivalColumn() == null && (earlier == null || earlier.arrival != null)) {
      int stamp = envelope.timestamp;
      // Where producers stamp the event time, Kafka's timestamp says nothing of the arrival.
      boolean ownTime =
          stamp >= 0 && (earlier != null || new OtherTimes(sample, time).showsArrivals(stamp));
      int column = source.arrivalColumn().map(sample.names::indexOf).orElse(ownTime ? stamp : -1);
      arrivalColumns = column < 0 ? List.of() : List.of(column);
    }
    arrival =
        arrivalColumns.isEmpty() ? null : chooser.arrivalTime(arrivalColumns, timeColumns.get(0));
    topicColumn =
        Envelope.topicColumn(
            sample.names, envelope.partition < 0 ? partitions.column() : envelope.partition);
    origins.put("topic", topicColumn);
    origins.put("partition", envelope.partition);
    origins.put("offset", envelope.offset);
    origins.put("key", keys.column());
    findConditions(asked.selection());

    settleDates(source, earlier);
    notes.add("read as " + source.describe());
    note("event time", time);
    if (arrival != null) {
      note("arrival time", arrival);
    }
    if (asKafka && source.partitions().isEmpty()) {
      notes.add("partitions from column " + Text.quote(partitions.name()) + ", as in a Kafka dump");
    }
  }

  private void findConditions(Selection selection) throws TraceException {
    Map<Integer, List<Condition>> byColumn = new LinkedHashMap<>();
    for (Condition condition : selection.where()) {
      int column = ColumnNames.find(sample.names, condition.column(), "--where");
      byColumn.computeIfAbsent(column, none -> new ArrayList<>()).add(condition);
    }
    byColumn.forEach((column, all) -> where.add(new Where(column, all)));
  }

  /** Whether the row meets the conditions of {@code --where}. Any thread may ask. */
  boolean selects(Row row) {
    for (int i = 0; i < where.size(); i++) {
      if (!where.get(i).holds(row)) {
        return false;
      }
    }
    return true;
  }

  private void settleDates(Rows source, @Nullable ReadPlan earlier) throws IOException {
    boolean lacksYear = time.parser().lacksYear;
    settleOrder(time, source);
    if (arrival != null) {
      settleOrder(arrival, source);
      if (earlier == null && lacksYear != arrival.parser().lacksYear) {
        (lacksYear ? arrival : time).firstTimes().stream().findFirst().ifPresent(years::startNear);
      }
    }
    if (earlier != null && earlier.time.parser().lacksYear != lacksYear) {
      throw new TraceException(
          "either its times or those of the files before it have no year; read each kind on its own");
    }
  }

  TraceColumns describe() {
    Envelope envelope = sample.envelope;
    return new TraceColumns(
        time.describe(envelope),
        time.notation(sample),
        arrival == null ? null : arrival.describe(envelope),
        partitions.describe(envelope),
        keys.describe(envelope),
        arrival == null ? null : arrival.notation(sample));
  }

  List<Integer> timesAndPartition() {
    List<Integer> columns = new ArrayList<>(time.columns());
    columns.addAll(arrival == null ? List.of() : arrival.columns());
    columns.addAll(List.of(partitions.column(), inputs.column()));
    return columns;
  }

  /** Returns a row that keeps only the columns of this plan. */
  Row newRow() {
    List<Integer> columns = timesAndPartition();
    columns.addAll(origins.values());
    where.forEach(each -> columns.add(each.column));
    Row row = new Row();
    row.keepOnly(columns.stream().mapToInt(c -> c).toArray());
    return row;
  }

  private static int sameAs(String name, Rows source) throws TraceException {
    List<Integer> found = ColumnNames.matches(source.columns(), name);
    if (found.size() != 1) {
      throw TraceException.of(
          "the files before it have their times in column %s, but its columns are %s; name only"
              + " files of one kind, or pipe in with cat the pieces of one that was cut up",
          Text.quote(name), ColumnNames.list(source.columns()));
    }
    return found.get(0);
  }

  private static List<Integer> joined(Rows source, @Nullable String name, String option)
      throws TraceException {
    return name == null ? List.of() : ColumnNames.findJoined(source.columns(), name, option);
  }

  private void settleOrder(RowTime column, Rows source) throws IOException {
    TimeParser parser = column.parser();
    if (column.firstTexts().stream().anyMatch(parser::needsOrder)) {
      Row row = newRow();
      RowReader reader = source.preview(row);
      for (int rows = 0;
          !parser.knowsOrder()
              && source.previewedChars() < ORDER_CHARS
              && rows < ORDER_ROWS
              && reader.next();
          rows++) {
        Field field = column.field(row);
        parser.learnOrder(field == null ? "" : field.toString());
      }
    }
  }

  private void note(String role, RowTime column) {
    List<Long> times = column.firstTimes();
    String example = times.isEmpty() ? "" : "; the first is " + Instant.ofEpochMilli(times.get(0));
    String how = column.parser().describe(column.firstTexts());
    notes.add(role + " from column " + Text.quote(column.name()) + ": " + how + example);
    warnings.addAll(new OtherTimes(sample, column).partsLeftOut(times));
  }
}
