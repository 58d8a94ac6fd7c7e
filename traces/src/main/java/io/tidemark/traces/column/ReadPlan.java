package io.tidemark.traces.column;

import io.tidemark.core.text.Text;
import io.tidemark.traces.json.ArrayHint;
import io.tidemark.traces.source.ColumnNames;
import io.tidemark.traces.source.Field;
import io.tidemark.traces.source.NoRecords;
import io.tidemark.traces.source.ReadOptions;
import io.tidemark.traces.source.Row;
import io.tidemark.traces.source.RowReader;
import io.tidemark.traces.source.Rows;
import io.tidemark.traces.source.TraceException;
import io.tidemark.traces.source.TraceLimits;
import io.tidemark.traces.time.TimeParser;
import io.tidemark.traces.time.TimeSpelling;
import io.tidemark.traces.time.Years;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Everything that is decided from the start of a source, before its first record is handed out.
 *
 * @param years shared by both times and all parts, so that they cross New Year together
 * @param notes what was assumed, a sentence each
 * @param warnings what is likely misread, likewise
 */
record ReadPlan(
    String timeName,
    RowTime time,
    @Nullable RowTime arrival,
    @Nullable NameColumn partitions,
    @Nullable NameColumn keys,
    @Nullable NameColumn inputs,
    ColumnSample sample,
    Years years,
    List<String> notes,
    List<String> warnings) {

  /** How far to look for a date, such as the 13th, that tells day from month. */
  private static final int ORDER_CHARS = 2 * TraceLimits.RECORD_CHARS;

  private static final int ORDER_ROWS = ORDER_CHARS / "1/1/26".length();

  /**
   * @param options those that name the source's own columns
   * @param asked as the user gave them, which shows where Kafka's columns may be read unasked
   * @param earlier the plan of the part before, whose times this one must read alike
   */
  static ReadPlan make(
      Rows source, ReadOptions options, ReadOptions asked, @Nullable ReadPlan earlier)
      throws IOException {
    TimeSpelling spelling = TimeSpelling.of(options);
    if (earlier != null) {
      spelling = spelling.withOrder(earlier.time.parser().order());
    }
    ColumnSample sample = new ColumnSample(source);
    if (source.columns().isEmpty()) {
      throw new NoRecords("the file holds no records with a value");
    }
    Years years = earlier == null ? new Years() : earlier.years;
    ColumnChooser chooser = new ColumnChooser(source, sample, spelling, years);
    List<Integer> timeColumns;
    List<Integer> arrivalColumns;
    int partitionColumn;
    int keyColumn;
    int inputColumn;
    try {
      timeColumns = joined(source, options.timeColumn(), "--time-column");
      arrivalColumns = joined(source, options.arrivalColumn(), "--arrival-column");
      partitionColumn = named(source, options.partitionColumn(), "--partition-column");
      keyColumn = named(source, options.keyColumn(), "--key-column");
      inputColumn = named(source, options.inputColumn(), "--input-column");
      if (timeColumns.isEmpty()) {
        List<Integer> taken = new ArrayList<>(arrivalColumns);
        taken.addAll(List.of(partitionColumn, keyColumn, inputColumn));
        timeColumns =
            List.of(earlier == null ? chooser.findTime(taken) : sameAs(earlier.timeName, source));
      }
    } catch (TraceException e) {
      String named = options.timeColumn();
      boolean settled = named != null && ColumnNames.matches(source.columns(), named).size() == 1;
      throw source.isTable() || settled
          ? e
          : ArrayHint.among(
                  sample.namesHolding(spelling::couldBeTime, source.columns()), sample.rows() == 1)
              .orElse(e);
    }
    RowTime time = chooser.eventTime(timeColumns);
    Envelope envelope = new Envelope(source);
    if (asked.partitionColumn() == null && (earlier == null || earlier.partitions != null)) {
      partitionColumn = envelope.partition;
    }
    if (asked.arrivalColumn() == null && (earlier == null || earlier.arrival != null)) {
      int stamp = envelope.timestamp;
      // Where producers stamp the event time, Kafka's timestamp says nothing of the arrival.
      boolean ownTime =
          stamp >= 0
              && (earlier != null || new OtherTimes(source, sample, time).showsArrivals(stamp));
      int arrival =
          source.arrivalColumn().map(source.columns()::indexOf).orElse(ownTime ? stamp : -1);
      arrivalColumns = arrival < 0 ? List.of() : List.of(arrival);
    }
    SplitTimes split = new SplitTimes(source.columns(), sample, spelling.zone());
    ReadPlan plan =
        new ReadPlan(
            source.columns().get(timeColumns.get(0)),
            time,
            arrivalColumns.isEmpty()
                ? null
                : chooser.arrivalTime(arrivalColumns, timeColumns.get(0)),
            partitionColumn < 0
                ? null
                : new NameColumn(source, partitionColumn, "--partition-column"),
            keyColumn < 0 ? null : new NameColumn(source, keyColumn, "--key-column"),
            inputColumn < 0 ? null : new NameColumn(source, inputColumn, "--input-column"),
            sample,
            years,
            new ArrayList<>(List.of("read as " + source.describe())),
            new ArrayList<>());
    plan.settleOrder(plan.time, source);
    if (plan.arrival != null) {
      plan.settleOrder(plan.arrival, source);
      if (earlier == null && plan.time.parser().lacksYear() != plan.arrival.parser().lacksYear()) {
        RowTime dated = plan.time.parser().lacksYear() ? plan.arrival : plan.time;
        dated.firstTimes().stream().findFirst().ifPresent(years::startNear);
      }
    }
    if (earlier != null && earlier.time.parser().lacksYear() != plan.time.parser().lacksYear()) {
      throw new TraceException(
          "either its times or those of the files before it have no year; read each kind on its own");
    }
    plan.note("event time", plan.time, split);
    if (plan.arrival != null) {
      plan.note("arrival time", plan.arrival, split);
    }
    if (asked.partitionColumn() == null && partitionColumn >= 0 && source.partitions().isEmpty()) {
      plan.notes.add(
          "partitions from column "
              + Text.quote(source.columns().get(partitionColumn))
              + ", as in a Kafka dump");
    }
    return plan;
  }

  /** {@code fromPath} is the partition column, if the file's path holds it. */
  TraceColumns describe(Rows source, @Nullable String fromPath) {
    Envelope envelope = new Envelope(source);
    TraceColumn partition = partitions == null ? null : envelope.describe(partitions.column());
    return new TraceColumns(
        time.describe(envelope),
        Notations.of(time, sample),
        arrival == null ? null : arrival.describe(envelope),
        fromPath == null
            ? partition
            : new TraceColumn(fromPath, List.of(fromPath), TraceColumn.Origin.FILE_PATH),
        keys == null ? null : envelope.describe(keys.column()),
        arrival == null ? null : Notations.of(arrival, sample));
  }

  List<Integer> timesAndPartition() {
    List<Integer> columns = new ArrayList<>(time.columns());
    if (arrival != null) {
      columns.addAll(arrival.columns());
    }
    if (partitions != null) {
      columns.add(partitions.column());
    }
    if (inputs != null) {
      columns.add(inputs.column());
    }
    return columns;
  }

  /** Returns a row that keeps only the columns of this plan, and these. */
  Row newRow(List<Integer> further) {
    List<Integer> columns = timesAndPartition();
    columns.addAll(further);
    if (keys != null) {
      columns.add(keys.column());
    }
    Row row = new Row();
    row.keepOnly(columns.stream().mapToInt(c -> c).filter(c -> c >= 0).toArray());
    return row;
  }

  private static int sameAs(String name, Rows source) throws TraceException {
    List<Integer> found = ColumnNames.matches(source.columns(), name);
    if (found.size() != 1) {
      throw new TraceException(
          "the files before it have their times in column "
              + Text.quote(name)
              + ", but its columns are "
              + ColumnNames.list(source.columns())
              + "; name only files of one kind, or pipe in with cat the pieces of one that was cut up");
    }
    return found.get(0);
  }

  private static int named(Rows source, @Nullable String name, String option)
      throws TraceException {
    return name == null ? -1 : ColumnNames.find(source.columns(), name, option);
  }

  private static List<Integer> joined(Rows source, @Nullable String name, String option)
      throws TraceException {
    return name == null ? List.of() : ColumnNames.findJoined(source.columns(), name, option);
  }

  private void settleOrder(RowTime column, Rows source) throws IOException {
    TimeParser parser = column.parser();
    if (column.firstTexts().stream().anyMatch(parser::needsOrder)) {
      Row row = newRow(List.of());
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

  private void note(String role, RowTime column, SplitTimes split) {
    List<Long> times = column.firstTimes();
    String example = times.isEmpty() ? "" : "; the first is " + Instant.ofEpochMilli(times.get(0));
    notes.add(
        role
            + " from column "
            + Text.quote(column.name())
            + ": "
            + column.parser().describe(column.firstTexts())
            + example);
    warnings.addAll(split.warnings(column, times));
  }
}
