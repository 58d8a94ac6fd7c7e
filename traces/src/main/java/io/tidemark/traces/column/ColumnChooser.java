package io.tidemark.traces.column;

import io.tidemark.core.text.Durations;
import io.tidemark.core.text.Text;
import io.tidemark.traces.column.ColumnSample.Value;
import io.tidemark.traces.source.ColumnNames;
import io.tidemark.traces.source.EpochUnit;
import io.tidemark.traces.source.Samples;
import io.tidemark.traces.source.TraceException;
import io.tidemark.traces.time.EpochNumber;
import io.tidemark.traces.time.TextTime;
import io.tidemark.traces.time.TimeFormat;
import io.tidemark.traces.time.TimeParser;
import io.tidemark.traces.time.TimeSpelling;
import io.tidemark.traces.time.Years;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Decides from a sample which columns hold the times and how they are read, or refuses to. */
final class ColumnChooser {
  private static final Pattern ROUNDED = Pattern.compile("\\d([.,]\\d{1,5})?E\\+\\d\\d");
  private static final Pattern COMPACT_MINUTE =
      Pattern.compile("(199|20\\d)\\d(0[1-9]|1[0-2])([0-2]\\d|3[01])([01]\\d|2[0-3])[0-5]\\d");
  private static final Pattern CLOCK_THEN_TEXT =
      Pattern.compile("^\\d\\d:\\d\\d:\\d\\d\\S* +\\S+ +\\S");

  /** Values that are looked at to tell what a column holds. */
  private static final int LOOKED_AT = 100;

  private final List<String> names;
  private final ColumnSample sample;
  private final TimeSpelling spelling;
  private final Years years;

  ColumnChooser(ColumnSample sample, TimeSpelling spelling, Years years) {
    this.years = years;
    names = sample.names;
    this.sample = sample;
    this.spelling = spelling;
  }

  /** Finds the one column, other than those taken, that can be the event time. */
  int findTime(List<Integer> taken) throws TraceException {
    int reserved = sample.source.timeColumn().map(names::indexOf).orElse(-1);
    if (reserved >= 0 && !taken.contains(reserved)) {
      return reserved;
    }
    TimeFormat pattern = spelling.pattern();
    List<Integer> found = withoutChanceOnes(candidates(taken));
    if (found.size() > 1) {
      throw TraceException.atLine(
          sample.values(found.get(0)).get(0).line(),
          "several columns could be the event time (%s); choose one with --time-column",
          withExamples(found.stream()));
    }
    if (found.isEmpty()) {
      refuseClockAlone();
      throw TraceException.of(
          "no column holds times (%s); name one with --time-column, and say how it is written with"
              + " --time-unit or --time-format (excel for day numbers)",
          withExamples(sample.columns(column -> true)));
    }
    if ((pattern == null || !mostly(found.get(0), pattern::matches))
        && withTheRest(found.get(0), spelling).size() == 1) {
      refuseChanceNumber(found.get(0), taken);
    }
    return found.get(0);
  }

  private String withExamples(Stream<Integer> columns) {
    return ColumnNames.list(columns.map(c -> names.get(c) + ": " + example(c)).toList());
  }

  private String example(int column) {
    return String.join("", sample.first(column, 1));
  }

  /** The columns that fit best: a kind of column counts only if there is none of a better kind. */
  private List<Integer> candidates(List<Integer> taken) {
    TimeFormat pattern = spelling.pattern();
    List<Integer> found = pattern == null ? List.of() : holding(pattern::matches, taken);
    if (found.isEmpty() && pattern != null) {
      found = runStarts(taken);
    }
    if (!found.isEmpty()) {
      return found;
    }
    List<Integer> any = holding(spelling::couldBeTime, taken);
    List<Integer> noIds = any.stream().filter(column -> !isId(column)).toList();
    found = noIds.stream().filter(column -> !mostly(column, TextTime::lacksYear)).toList();
    if (found.isEmpty()) {
      found = noIds.isEmpty() ? runStarts(taken) : noIds;
    }
    found = found.isEmpty() ? any : found;
    return found.isEmpty() && spelling.unit() != null
        ? holding(text -> EpochNumber.parse(text) != null, taken)
        : found;
  }

  /** A column that is named like a time beats numbers from another year, and a rare array. */
  private List<Integer> withoutChanceOnes(List<Integer> found) {
    for (int named : found) {
      if (ColumnNames.suitsTime(names.get(named)) && !isInArray(named)) {
        return found.stream()
            .filter(other -> !isCounterBeside(other, named) && !isRareArrayBeside(other, named))
            .toList();
      }
    }
    return found;
  }

  private boolean isCounterBeside(int column, int named) {
    return !ColumnNames.suitsTime(names.get(column))
        && holdsNumbers(column)
        && Math.abs(firstTime(column) - firstTime(named)) > 365.0 * Durations.DAY;
  }

  private boolean isRareArrayBeside(int column, int named) {
    return isInArray(column) && 2 * sample.values(column).size() < sample.values(named).size();
  }

  private boolean isInArray(int column) {
    return !sample.source.isTable()
        && sample.source.path(column).stream().skip(1).anyMatch(step -> step.matches("\\d+"));
  }

  /** NaN if none can be read. */
  private double firstTime(int column) {
    RowTime time = RowTime.of(sample, List.of(column), spelling, new Years());
    return time.parser().lacksYear
        ? Double.NaN
        : time.firstTimes().stream().findFirst().map(Long::doubleValue).orElse(Double.NaN);
  }

  private List<Integer> runStarts(List<Integer> taken) {
    return sample.runs(spelling).stream()
        .filter(run -> Collections.disjoint(run, taken))
        .map(run -> run.get(0))
        .toList();
  }

  private boolean holdsNumbers(int column) {
    return mostly(column, text -> EpochNumber.parse(text) != null);
  }

  private boolean isId(int column) {
    return ColumnNames.saysId(names.get(column)) && holdsNumbers(column);
  }

  /** With nothing else in its lines that could be the date, no option can read such a log. */
  private void refuseClockAlone() throws TraceException {
    if (mostly(0, CLOCK_THEN_TEXT.asPredicate())) {
      throw new TraceException(
          "its lines start with a time of day and no date; write the date before each, as in"
              + " sed 's/^[0-9]/2000-01-01 &/' for a log of one day");
    }
  }

  /** Phone numbers and ids can have the size of an epoch time. */
  private void refuseChanceNumber(int column, List<Integer> taken) throws TraceException {
    if (ColumnNames.suitsTime(names.get(column)) || !holdsNumbers(column)) {
      return;
    }
    for (int other = 0; other < names.size(); other++) {
      if (!taken.contains(other) && ColumnNames.saysTime(names.get(other))) {
        throw TraceException.of(
            "only the numbers in column %s could be times, yet column %s is named like one and"
                + " holds %s; choose with --time-column, and say how it is written with"
                + " --time-format or --time-unit",
            Text.quote(names.get(column)),
            Text.quote(names.get(other)),
            Text.quote(example(other)));
      }
    }
  }

  /** The user's unit and pattern speak of the event time, and apply here only if they fit. */
  RowTime arrivalTime(List<Integer> columns, int eventColumn) throws TraceException {
    EpochUnit own = TimeParser.commonestUnit(sample.texts(columns.get(0)));
    boolean sameUnit = own == null || own == TimeParser.commonestUnit(sample.texts(eventColumn));
    TimeFormat pattern = spelling.pattern();
    List<Integer> run = columns.size() > 1 ? columns : inRun(columns.get(0), spelling);
    boolean samePattern =
        pattern != null
            && Samples.most(sample.texts(run).stream().limit(LOOKED_AT).toList(), pattern::matches);
    EpochUnit unit = sameUnit ? spelling.unit() : null;
    return time(
        columns,
        new TimeSpelling(unit, samePattern ? pattern : null, spelling.order(), spelling.zone()));
  }

  RowTime time(List<Integer> named, TimeSpelling how) throws TraceException {
    int column = named.get(0);
    refuseIfAll(
        column,
        ROUNDED,
        "was rounded by a spreadsheet; format the column as a whole number and export it again");
    if (how.unit() == null && how.pattern() == null) {
      refuseIfAll(
          column,
          COMPACT_MINUTE,
          "could be a date or epoch milliseconds; say --time-format yyyyMMddHHmm or --time-unit ms");
    }
    return RowTime.of(sample, named.size() > 1 ? named : withTheRest(column, how), how, years);
  }

  /** Adds the columns that hold the rest of the time, if this one has only a part of it. */
  private List<Integer> withTheRest(int column, TimeSpelling how) throws TraceException {
    TimeFormat pattern = how.pattern();
    if (pattern != null && mostly(column, pattern::matches)) {
      return List.of(column);
    }
    boolean date = mostly(column, TextTime::isBareDate);
    if (pattern != null || (!date && how.unit() == null && !mostly(column, how::couldBeTime))) {
      List<Integer> run = inRun(column, how);
      if (run.size() > 1) {
        return run;
      }
    }
    List<Integer> clocks = date ? holding(TextTime::isTimeOfDay, List.of()) : List.of();
    if (clocks.size() > 1 && !clocks.contains(column + 1)) {
      throw TraceException.of(
          "several columns could be the time of day of %s (%s); choose one, as in --time-column %s",
          Text.quote(names.get(column)),
          ColumnNames.list(clocks.stream().map(names::get).toList()),
          Text.quote(names.get(column) + "+" + names.get(clocks.get(0))));
    }
    return clocks.isEmpty()
        ? List.of(column)
        : List.of(column, clocks.size() == 1 ? clocks.get(0) : column + 1);
  }

  private List<Integer> inRun(int column, TimeSpelling how) {
    return sample.runs(how).stream()
        .filter(run -> run.contains(column))
        .findFirst()
        .orElse(List.of(column));
  }

  private void refuseIfAll(int column, Pattern shape, String reason) throws TraceException {
    List<Value> values = sample.values(column);
    if (!values.isEmpty() && sample.texts(column).stream().allMatch(shape.asMatchPredicate())) {
      Value first = values.get(0);
      throw TraceException.atLine(first.line(), "%s %s", Text.quote(first.text()), reason);
    }
  }

  private List<Integer> holding(Predicate<String> kind, List<Integer> taken) {
    return sample.columns(column -> !taken.contains(column) && mostly(column, kind)).toList();
  }

  /** At least half, so that a few bad values are refused by their line and hide no column. */
  private boolean mostly(int column, Predicate<String> kind) {
    return Samples.most(sample.first(column, LOOKED_AT), kind);
  }
}
