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
 * Tells a table's header from the titles above it and the records below. In doubt it takes the
 * earlier row, since a header read as a record is refused, but a record read as a title is lost.
 */
final class CsvHeader {
  private static final Pattern TIME_NAME =
      Pattern.compile("(?i).*(time|timestamp|date|zeit|(\\b|_)(ts|t|at|ms))(\\b|_).*");
  private static final Predicate<String> NUMBER =
      Pattern.compile("[-+]?\\d[\\d.,]*").asMatchPredicate();

  /** A title may hold a time, as in "Exported,2026-03-14", so the header may come after a few. */
  private static final int RECORDS_ABOVE = 2;

  private final CsvSample sample;
  private final @Nullable String timeColumn;

  /** The column with the most times, or -1. */
  private final int key;

  private CsvHeader(CsvSample sample, @Nullable String timeColumn) {
    this.sample = sample;
    this.timeColumn = timeColumn;
    this.key = sample.likeliestTimeColumn();
  }

  static CsvTable find(CsvSample sample, @Nullable String timeColumn) {
    CsvHeader finder = new CsvHeader(sample, timeColumn);
    Line header = finder.header();
    return header == null ? finder.withoutHeader() : finder.below(header);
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

  private CsvTable below(Line header) {
    // A last column may have no name, and then the rows' width shows that it exists.
    int width = Math.max(header.cells().size(), Math.min(header.width(), sample.width()));
    List<String> names = IntStream.range(0, width).mapToObj(header::cell).toList();
    List<Line> rest =
        sample.rows().stream().filter(line -> line.number() > header.number()).toList();
    long last = startsWithUnits(rest) ? rest.get(0).number() : header.number();
    return new CsvTable(sample.dialect(), header.number(), last + 1, names);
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

  private CsvTable withoutHeader() {
    long firstLine =
        sample.rows().stream()
            .filter(line -> line.width() > 1 || sample.width() == 1 || !line.times().isEmpty())
            .mapToLong(Line::number)
            .findFirst()
            .orElse(1);
    List<String> numbers =
        IntStream.rangeClosed(1, sample.width()).mapToObj(String::valueOf).toList();
    return new CsvTable(sample.dialect(), 0, firstLine, numbers);
  }
}
