package io.tidemark.traces.csv;

import io.tidemark.traces.csv.CsvSample.Line;
import io.tidemark.traces.source.Field;
import io.tidemark.traces.source.Rows;
import io.tidemark.traces.source.TraceException;
import io.tidemark.traces.text.RewindableText;
import io.tidemark.traces.time.TimeSpelling;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The best reading of a file as a table, and whether it holds up against reading it as a log. */
public final class CsvGuess {
  private static final int TITLE_LINES = 10;
  private static final int NARROW = 3;
  private static final Predicate<String> NUMBER =
      Pattern.compile("[-+]?\\d[\\d.,eE+-]*").asMatchPredicate();

  private final CsvSample sample;
  private final CsvTable table;
  private final TimeSpelling spelling;
  private final List<Line> rows;
  private final boolean spaced;

  CsvGuess(CsvSample sample, CsvTable table, TimeSpelling spelling) {
    this.sample = sample;
    this.table = table;
    this.spelling = spelling;
    rows = sample.rows().stream().filter(line -> line.number() >= table.firstLine()).toList();
    spaced = sample.dialect().separator() == ' ';
  }

  public Rows rows(RewindableText text) throws TraceException {
    TraceException failure = sample.failure();
    if (failure != null && !sample.hasTimes()) {
      throw failure;
    }
    boolean message =
        spaced ? !most(rows, CsvGuess::endsInValue) : most(rows, CsvGuess::endsInText);
    return new CsvRecords(text, table, table.headerLine() == 0 && sample.width() > 1 && message);
  }

  /** A header that names the column of the times leaves no doubt. */
  public boolean isCertain() {
    int key = sample.likeliestTimeColumn();
    return key >= 0
        && key < table.columns().size()
        && hasWholeHeader()
        && CsvHeader.isTimeName(table.columns().get(key))
        && !table.columns().get(key).matches(".*\\d\\d.*")
        && most(rows, line -> line.times().get(key));
  }

  /** {@code logTimes} are the times that a log would have, by line. */
  public boolean outweighsLog(Map<Long, String> logTimes) {
    List<Line> shared = rows.stream().filter(line -> logTimes.containsKey(line.number())).toList();
    boolean regular = 5 * rows.stream().filter(this::isRegular).count() >= 4L * rows.size();
    boolean timed = most(rows, line -> !line.times().isEmpty());
    if (regular && 2 * shared.size() < rows.size() && (timed || isBelowTitles(logTimes))) {
      return true;
    }
    if (cutsFractions(shared, logTimes)) {
      return false;
    }
    if (regular && hasWholeHeader() && (timed || holdsBadTimes(shared, logTimes))) {
      if (logTimes.keySet().stream().allMatch(line -> line > table.headerLine())) {
        return true;
      }
    }
    if (!most(shared, line -> showsTime(line, logTimes.getOrDefault(line.number(), "")))) {
      return false;
    }
    boolean even = sample.failure() == null && rows.stream().allMatch(this::isRegular);
    if (spaced) {
      return even
          && (sample.width() <= NARROW
              || shared.size() < rows.size()
              || logTimes.values().stream().allMatch(NUMBER)
              || most(rows, CsvGuess::endsInValue));
    }
    return even || sample.width() == 1 || !most(shared, CsvGuess::hasText) || onlyLacksLastFields();
  }

  /** Whether every row fits the columns, and has a time or an empty one in the same column. */
  private boolean onlyLacksLastFields() {
    int key = sample.likeliestTimeColumn();
    return sample.failure() == null
        && rows.stream()
            .allMatch(
                row ->
                    row.cells().size() <= sample.width()
                        && (row.times().get(key)
                            || (row.width() > key + 1 && Field.of(row.cell(key)).isNull())));
  }

  /** Whether a column of this name can be in the table. Without a header they have only numbers. */
  public boolean couldHave(@Nullable String column) {
    return column == null || table.headerLine() > 0 || column.matches("[#\\d+ ]+");
  }

  private boolean isBelowTitles(Map<Long, String> logTimes) {
    return !spaced
        && logTimes.keySet().stream().allMatch(line -> line <= TITLE_LINES)
        && most(rows, line -> line.cells().stream().anyMatch(NUMBER));
  }

  /** A table whose times cannot be read must be refused as a table, by its column's name. */
  private boolean holdsBadTimes(List<Line> shared, Map<Long, String> logTimes) {
    return sample.width() > 1
        ? table.columns().stream().anyMatch(CsvHeader::isTimeName)
        : most(shared, line -> line.cell(0).equals(logTimes.get(line.number())));
  }

  private boolean hasWholeHeader() {
    return table.headerLine() > 0
        && table.columns().size() >= sample.width()
        && (!spaced || rows.stream().allMatch(row -> row.cells().size() <= table.columns().size()));
  }

  private boolean isRegular(Line line) {
    return line.width() == sample.width() && !(spaced && line.cells().contains(""));
  }

  /** Whether the row has a time in a cell of its own, and the log's is not in a text before it. */
  private boolean showsTime(Line line, String logTime) {
    int first = line.times().nextSetBit(0);
    return first >= 0
        && line.cells().subList(0, first).stream().noneMatch(cell -> cell.contains(logTime))
        && (!spaced || line.cells().stream().anyMatch(cell -> cell.contains(logTime)));
  }

  /** In "12:00:05,250 INFO" the comma parts no cells. In "12:00:05,200,GET" it does. */
  private boolean cutsFractions(List<Line> shared, Map<Long, String> logTimes) {
    List<String> after =
        shared.stream()
            .flatMap(
                line ->
                    line.times().stream()
                        .filter(
                            c ->
                                logTimes
                                    .getOrDefault(line.number(), "")
                                    .startsWith(line.cell(c) + ","))
                        .limit(1)
                        .mapToObj(c -> line.cell(c + 1)))
            .toList();
    if (sample.dialect().separator() != ','
        || after.isEmpty()
        || 10 * after.size() < 9 * shared.size()) {
      return false;
    }
    boolean padded =
        table.headerLine() == 0 && after.stream().anyMatch(cell -> cell.startsWith("0"));
    return (spelling.pattern() != null && table.headerLine() == 0)
        || most(after, cell -> !cell.matches("\\d+"))
        || (padded && 2 * after.stream().distinct().count() > after.size());
  }

  private static boolean hasText(Line line) {
    return IntStream.range(0, line.cells().size())
        .anyMatch(column -> !line.times().get(column) && line.cell(column).contains(" "));
  }

  private static boolean endsInText(Line line) {
    int last = line.cells().size() - 1;
    return last > 0 && !line.times().get(last) && line.cell(last).split(" ", 3).length == 3;
  }

  private static boolean endsInValue(Line line) {
    int last = line.cells().size() - 1;
    return last < 0 || line.times().get(last) || NUMBER.test(line.cell(last));
  }

  private static <T> boolean most(List<T> all, Predicate<T> kind) {
    return !all.isEmpty() && 2 * all.stream().filter(kind).count() >= all.size();
  }
}
