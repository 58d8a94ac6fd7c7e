package io.tidemark.traces.csv;

import io.tidemark.traces.csv.CsvSample.Line;
import io.tidemark.traces.source.Field;
import io.tidemark.traces.source.ReadOptions;
import io.tidemark.traces.source.Rows;
import io.tidemark.traces.source.Samples;
import io.tidemark.traces.source.TraceException;
import io.tidemark.traces.text.RewindableText;
import io.tidemark.traces.time.TimeSpelling;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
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

  /** On a tie the earlier wins: a comma is the likeliest to stand inside a value. */
  private static final List<Character> SEPARATORS = List.of('\t', ';', '|', ',', '\1');

  private static final Pattern FRACTION_COMMA = Pattern.compile("[^,]*:\\d\\d,(\\d{3})+\\D?[^,]*");

  private final RewindableText text;
  private final CsvSample sample;
  private final CsvTable table;
  private final TimeSpelling spelling;
  private final List<Line> rows;
  private final boolean spaced;

  /** Finds the separator and the quotes by trying each on the first rows. */
  public CsvGuess(RewindableText text, List<String> lines, ReadOptions options) throws IOException {
    this.text = text;
    spelling = TimeSpelling.of(options);
    sample = bestSample(lines, options);
    table = new CsvTable(sample, options.timeColumn());
    rows = sample.rows().stream().filter(line -> line.number() >= table.firstLine).toList();
    spaced = sample.dialect().separator() == ' ';
  }

  public Rows rows() throws TraceException {
    TraceException failure = sample.failure();
    if (failure != null && !sample.hasTimes()) {
      throw failure;
    }
    boolean message =
        spaced
            ? !Samples.most(rows, CsvGuess::endsInValue)
            : Samples.most(rows, CsvGuess::endsInText);
    return new CsvRecords(text, table, table.headerLine == 0 && sample.width() > 1 && message);
  }

  /** A header that names the column of the times leaves no doubt. */
  public boolean isCertain() {
    int key = sample.likeliestTimeColumn();
    return key >= 0
        && key < table.columns.size()
        && hasWholeHeader()
        && CsvTable.isTimeName(table.columns.get(key))
        && !table.columns.get(key).matches(".*\\d\\d.*")
        && Samples.most(rows, line -> line.times().get(key));
  }

  /** {@code logTimes} are the times that a log would have, by line. */
  public boolean outweighsLog(Map<Long, String> logTimes) {
    List<Line> shared = rows.stream().filter(line -> logTimes.containsKey(line.number())).toList();
    boolean regular = 5 * rows.stream().filter(this::isRegular).count() >= 4L * rows.size();
    boolean timed = Samples.most(rows, line -> !line.times().isEmpty());
    if (regular && 2 * shared.size() < rows.size() && (timed || isBelowTitles(logTimes))) {
      return true;
    }
    if (cutsFractions(shared, logTimes)) {
      return false;
    }
    if (regular && hasWholeHeader() && (timed || holdsBadTimes(shared, logTimes))) {
      if (logTimes.keySet().stream().allMatch(line -> line > table.headerLine)) {
        return true;
      }
    }
    if (!Samples.most(shared, line -> showsTime(line, logTimes.getOrDefault(line.number(), "")))) {
      return false;
    }
    boolean even = sample.failure() == null && rows.stream().allMatch(this::isRegular);
    if (spaced) {
      return even
          && (sample.width() <= NARROW
              || shared.size() < rows.size()
              || logTimes.values().stream().allMatch(NUMBER)
              || Samples.most(rows, CsvGuess::endsInValue));
    }
    return even
        || sample.width() == 1
        || !Samples.most(shared, CsvGuess::hasText)
        || onlyLacksLastFields();
  }

  /** Whether every row fits the columns, and has a time or an empty one in the same column. */
  private boolean onlyLacksLastFields() {
    int key = sample.likeliestTimeColumn();
    Predicate<Line> timed =
        row -> row.times().get(key) || (row.width() > key + 1 && Field.of(row.cell(key)).isNull());
    return sample.failure() == null
        && rows.stream().allMatch(row -> row.cells().size() <= sample.width() && timed.test(row));
  }

  /** Whether a column of this name can be in the table. Without a header they have only numbers. */
  public boolean couldHave(@Nullable String column) {
    return column == null || table.headerLine > 0 || column.matches("[#\\d+ ]+");
  }

  private boolean isBelowTitles(Map<Long, String> logTimes) {
    return !spaced
        && logTimes.keySet().stream().allMatch(line -> line <= TITLE_LINES)
        && Samples.most(rows, line -> line.cells().stream().anyMatch(NUMBER));
  }

  /** A table whose times cannot be read must be refused as a table, by its column's name. */
  private boolean holdsBadTimes(List<Line> shared, Map<Long, String> logTimes) {
    return sample.width() > 1
        ? table.columns.stream().anyMatch(CsvTable::isTimeName)
        : Samples.most(shared, line -> line.cell(0).equals(logTimes.get(line.number())));
  }

  private boolean hasWholeHeader() {
    return table.headerLine > 0
        && table.columns.size() >= sample.width()
        && (!spaced || rows.stream().allMatch(row -> row.cells().size() <= table.columns.size()));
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
    List<String> after = new ArrayList<>();
    for (Line line : shared) {
      String logTime = logTimes.getOrDefault(line.number(), "");
      line.times().stream()
          .filter(column -> logTime.startsWith(line.cell(column) + ","))
          .findFirst()
          .ifPresent(column -> after.add(line.cell(column + 1)));
    }
    if (sample.dialect().separator() != ','
        || after.isEmpty()
        || 10 * after.size() < 9 * shared.size()) {
      return false;
    }
    boolean padded = table.headerLine == 0 && after.stream().anyMatch(cell -> cell.startsWith("0"));
    return (spelling.pattern() != null && table.headerLine == 0)
        || Samples.most(after, cell -> !cell.matches("\\d+"))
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

  private CsvSample bestSample(List<String> lines, ReadOptions options) throws IOException {
    List<CsvSample> samples = new ArrayList<>();
    for (char separator : SEPARATORS) {
      if (lines.stream().anyMatch(line -> line.indexOf(separator) >= 0)) {
        samples.add(sample(lines, separator));
      }
    }
    CsvSample whole = sample(lines, CsvDialect.ONE_COLUMN);
    CsvSample best =
        samples.stream()
            .filter(sample -> sample.width() > 1)
            .max(Comparator.comparing(CsvSample::hasTimes).thenComparing(CsvSample::regularRows))
            .orElse(whole);
    if (whole.hasTimes() && isOneColumn(whole, best, options)) {
      best = whole;
    }
    if (!best.hasTimes() && best.failure() == null) {
      CsvSample spaced = sample(lines, ' ');
      // A date, a clock and a zone would fall into three columns, and the zone would be lost.
      if (spaced.hasTimes() && !spaced.hasBareDates()) {
        best = spaced;
      }
    }
    return best;
  }

  /** In a file of one column, "23:59:55,250" is a fraction and not a second field. */
  private static boolean isOneColumn(CsvSample whole, CsvSample split, ReadOptions options) {
    CsvTable layout = new CsvTable(whole, options.timeColumn());
    if (layout.headerLine > 0) {
      return layout.columns.get(0).indexOf(split.dialect().separator()) < 0;
    }
    return !split.hasTimes()
        || whole.rows().stream()
            .map(row -> row.cell(0))
            .allMatch(line -> FRACTION_COMMA.matcher(line).matches());
  }

  private CsvSample sample(List<String> lines, char separator) throws IOException {
    String between = Pattern.quote(String.valueOf(separator));
    boolean padded =
        separator != ' ' && anyHas(lines, "(^|" + between + ") +\"|\" +(" + between + "|$)");
    boolean single =
        !anyHas(lines, "(^|" + between + ") *\"")
            && anyHas(lines, "(^|" + between + ")'[^']*'(" + between + "|$)");
    CsvDialect dialect = new CsvDialect(separator, single ? '\'' : '"', padded);
    CsvSample sample = CsvSample.read(text, dialect, spelling);
    if (sample.failure() != null && separator == '\t') {
      // Databases write TSV without quoting, so there a quote is just a character.
      CsvSample plain =
          CsvSample.read(text, new CsvDialect('\t', CsvDialect.UNQUOTED, false), spelling);
      return plain.hasTimes() ? plain : sample;
    }
    return sample;
  }

  private static boolean anyHas(List<String> lines, String regex) {
    return lines.stream().anyMatch(Pattern.compile(regex).asPredicate());
  }
}
