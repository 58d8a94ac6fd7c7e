package io.tidemark.workloads.trace;

import io.tidemark.workloads.trace.CsvSample.Line;
import java.util.List;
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
  private static final Pattern NUMBER = Pattern.compile("[-+]?\\d[\\d.,]*");

  /** A title may hold a time, as in "Exported,2026-03-14", so the header may come after a few. */
  private static final int TIMES_ABOVE = 2;

  private CsvHeader() {}

  static CsvLayout find(CsvSample sample, @Nullable String timeColumn) {
    int key = sample.likeliestTimeColumn();
    Line header = null;
    int bestScore = 0;
    int timesSeen = 0;
    long previous = 0;
    for (Line line : sample.rows()) {
      if (key >= 0 && line.times().get(key) && ++timesSeen > TIMES_ABOVE) {
        break;
      }
      int score = score(line, key, timeColumn, sample.width());
      boolean belowTimes = timesSeen > 0;
      boolean plausible =
          !belowTimes || (isFull(line, sample.width()) && isNamed(line, key, timeColumn));
      // Of two equal rows the later is the header only if a gap or its name sets it apart.
      boolean winsTie =
          !belowTimes && (line.number() > previous + 1 || isNamed(line, key, timeColumn));
      if (plausible && score > 0 && (score > bestScore || (score == bestScore && winsTie))) {
        header = line;
        bestScore = score;
      }
      previous = line.number();
    }
    if (header != null) {
      // A last column may have no name, and then the rows' width shows that it exists.
      int width = Math.max(header.cells().size(), Math.min(header.width(), sample.width()));
      List<String> names = IntStream.range(0, width).mapToObj(header::cell).toList();
      return new CsvLayout(sample.dialect(), header.number(), header.number() + 1, names);
    }
    long firstLine =
        sample.rows().stream()
            .filter(line -> line.width() > 1 || sample.width() == 1 || !line.times().isEmpty())
            .mapToLong(Line::number)
            .findFirst()
            .orElse(1);
    List<String> numbers =
        IntStream.rangeClosed(1, sample.width()).mapToObj(String::valueOf).toList();
    return new CsvLayout(sample.dialect(), 0, firstLine, numbers);
  }

  /** How much a row looks like the header; 0 if it cannot be. */
  private static int score(Line line, int key, @Nullable String timeColumn, int width) {
    if (!line.times().isEmpty() && (key < 0 || line.times().get(key))) {
      return 0;
    }
    boolean named = isNamed(line, key, timeColumn);
    long numbers = line.cells().stream().filter(NUMBER.asMatchPredicate()).count();
    String name = key < 0 ? "" : line.cell(key);
    boolean valueAtKey =
        key >= 0 && !name.isEmpty() && (Cell.of(name).isNull() || Cell.isDigit(name.charAt(0)));
    boolean nameless = key >= 0 && name.isEmpty() && (key > 0 || width == 1);
    if (!named && (numbers > 0 || valueAtKey || nameless)) {
      return 0;
    }
    if (line.width() == 1 && width > 1 && !line.cell(0).matches("\\S+")) {
      return 0;
    }
    long filled = line.cells().stream().filter(cell -> !cell.isEmpty()).count();
    int rank = asks(line, timeColumn) ? 2 : isFull(line, width) && named ? 1 : 0;
    return rank * TraceLimits.COLUMNS + (int) Math.min(filled, width);
  }

  private static boolean isFull(Line line, int width) {
    return line.cells().size() >= width;
  }

  private static boolean isNamed(Line line, int key, @Nullable String timeColumn) {
    return asks(line, timeColumn)
        || (key >= 0
            && !Cell.of(line.cell(key)).isNull()
            && line.cells().stream().noneMatch(NUMBER.asMatchPredicate())
            && TIME_NAME.matcher(line.cell(key)).matches());
  }

  private static boolean asks(Line line, @Nullable String timeColumn) {
    return timeColumn != null
        && !NUMBER.matcher(timeColumn).matches()
        && line.cells().stream().anyMatch(cell -> ColumnNames.same(cell, timeColumn));
  }
}
