package io.tidemark.traces.csv;

import io.tidemark.traces.csv.CsvSample.Line;
import io.tidemark.traces.source.Chars;
import io.tidemark.traces.source.ColumnNames;
import io.tidemark.traces.source.Field;
import io.tidemark.traces.source.TraceLimits;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The layout of delimited text, which tells the header from the titles above it and the records
 * below. In doubt it takes the earlier row, since a header read as a record is refused, but a
 * record read as a title is lost.
 */
final class CsvTable {
  private static final Pattern TIME_NAME =
      Pattern.compile("(?i).*(time|timestamp|date|zeit|(\\b|_)(ts|t|at|ms))(\\b|_).*");
  private static final Predicate<String> NUMBER =
      Pattern.compile("[-+]?\\d[\\d.,]*").asMatchPredicate();

  /** A title may hold a time, as in "Exported,2026-03-14", so the header may come after a few. */
  private static final int RECORDS_ABOVE = 2;

  final CsvDialect dialect;

  /** The line of the column names, or 0 if there is none. */
  final long headerLine;

  /** Records start on this line or later; what precedes it is a title or the header. */
  final long firstLine;

  /** The header's names, or the columns' numbers. */
  final List<String> columns;

  private final CsvSample sample;
  private final @Nullable String timeColumn;

  /** The column with the most times, or -1. */
  private final int key;

  CsvTable(CsvSample sample, @Nullable String timeColumn) {
    this.sample = sample;
    this.timeColumn = timeColumn;
    dialect = sample.dialect();
    key = sample.likeliestTimeColumn();
    Line header = header();
    headerLine = header == null ? 0 : header.number();
    List<Line> rest = sample.rows().stream().filter(line -> line.number() > headerLine).toList();
    if (header == null) {
      firstLine =
          rest.stream().filter(this::isNoTitle).mapToLong(Line::number).findFirst().orElse(1);
      columns = IntStream.rangeClosed(1, sample.width()).mapToObj(String::valueOf).toList();
    } else {
      firstLine = 1 + (startsWithUnits(rest) ? rest.get(0).number() : headerLine);
      // A last column may have no name, and then the rows' width shows that it exists.
      int width = Math.max(header.cells().size(), Math.min(header.width(), sample.width()));
      columns = IntStream.range(0, width).mapToObj(header::cell).toList();
    }
  }

  private boolean isNoTitle(Line line) {
    return line.width() > 1 || sample.width() == 1 || !line.times().isEmpty();
  }

  private @Nullable Line header() {
    Line best = null;
    int bestScore = 0;
    int records = 0;
    long previous = 0;
    for (Line line : sample.rows()) {
      if (looksLikeRecord(line) && !isAskedFor(line)) {
        if (++records > RECORDS_ABOVE) {
          break;
        }
      } else if (records == 0 || isAskedFor(line) || isClearHeader(line)) {
        int score = score(line);
        // Of two equal rows the later is the header only if a gap or its name sets it apart.
        boolean winsTie = records == 0 && (line.number() > previous + 1 || namesTime(line));
        if (score > bestScore || (score == bestScore && score > 0 && winsTie)) {
          best = line;
          bestScore = score;
        }
      }
      previous = line.number();
    }
    return best;
  }

  private boolean looksLikeRecord(Line line) {
    return key >= 0 ? line.times().get(key) : numbers(line) > 0;
  }

  /** How much a row looks like the header; 0 if it cannot be. */
  private int score(Line line) {
    String name = key < 0 ? "name" : line.cell(key);
    // A first column may have no name: pandas writes its index so.
    boolean value =
        name.isEmpty()
            ? key > 0 || sample.width() == 1
            : Field.of(name).isNull() || Chars.isDigit(name.charAt(0));
    boolean title = line.width() == 1 && sample.width() > 1 && line.cell(0).contains(" ");
    if (!isAskedFor(line) && (title || value || (numbers(line) > 0 && !namesTime(line)))) {
      return 0;
    }
    long words = line.cells().stream().filter(cell -> !cell.isEmpty()).count() - numbers(line);
    int rank = isAskedFor(line) ? 2 : isClearHeader(line) ? 1 : 0;
    return rank * TraceLimits.COLUMNS + (int) Math.min(words, sample.width());
  }

  private boolean isClearHeader(Line line) {
    return line.cells().size() >= sample.width() && namesTime(line) && numbers(line) == 0;
  }

  private boolean namesTime(Line line) {
    return key >= 0 && isTimeName(line.cell(key));
  }

  static boolean isTimeName(String cell) {
    return !Field.of(cell).isNull() && TIME_NAME.matcher(cell).matches();
  }

  private boolean isAskedFor(Line line) {
    String asked = timeColumn;
    return asked != null
        && !NUMBER.test(asked)
        && line.cells().stream().anyMatch(cell -> ColumnNames.same(cell, asked));
  }

  private static long numbers(Line line) {
    return line.cells().stream().filter(NUMBER).count();
  }

  /** Loggers put units below the names: no time, and a word above a column of numbers. */
  private boolean startsWithUnits(List<Line> rows) {
    if (rows.size() < 3 || !rows.get(0).times().isEmpty() || numbers(rows.get(0)) > 0) {
      return false;
    }
    List<Line> records = rows.subList(1, rows.size());
    return IntStream.range(0, rows.get(0).cells().size())
        .filter(column -> column != key && !Field.of(rows.get(0).cell(column)).isNull())
        .anyMatch(column -> records.stream().allMatch(line -> NUMBER.test(line.cell(column))));
  }
}
