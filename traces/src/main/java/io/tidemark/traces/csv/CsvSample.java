package io.tidemark.traces.csv;

import io.tidemark.traces.source.Row;
import io.tidemark.traces.source.Samples;
import io.tidemark.traces.source.TraceException;
import io.tidemark.traces.text.RewindableText;
import io.tidemark.traces.time.TextTime;
import io.tidemark.traces.time.TimeSpelling;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The first rows of a file as one dialect reads them, titles and header included.
 *
 * @param width the commonest number of fields, and the greater on a tie
 * @param failure why the dialect could read no further
 */
record CsvSample(CsvDialect dialect, List<Line> rows, int width, @Nullable TraceException failure) {
  private static final int ROWS = 200;
  private static final int CHARS = 1 << 19;

  /** A row up to its last field that is not blank, and which of its fields are times. */
  record Line(long number, List<String> cells, int width, BitSet times) {
    String cell(int column) {
      return column < cells.size() ? cells.get(column) : "";
    }
  }

  static CsvSample read(RewindableText text, CsvDialect dialect, TimeSpelling spelling)
      throws IOException {
    Row row = new Row();
    CsvRows source = new CsvRows(text.peek(), dialect, List.of(), 0, row);
    List<Line> rows = new ArrayList<>();
    TraceException failure = null;
    try {
      while (rows.size() < ROWS && (rows.size() < 3 || text.position() < CHARS) && source.next()) {
        List<String> cells = new ArrayList<>();
        BitSet times = new BitSet();
        for (int column = 0; column < source.usedWidth; column++) {
          cells.add(row.text(column));
          times.set(column, spelling.couldBeTime(row.text(column)));
        }
        if (times.isEmpty() && dialect.separator() != ' ') {
          markRun(cells, times, spelling);
        }
        rows.add(new Line(row.line(), cells, row.width(), times));
      }
    } catch (TraceException e) {
      failure = e;
    }
    int width =
        Samples.commonest(rows.stream().map(Line::width).sorted(Comparator.reverseOrder()))
            .orElse(1);
    return new CsvSample(dialect, rows, width, failure);
  }

  /** A time over several cells counts in the last, which is the likeliest to be named "time". */
  private static void markRun(List<String> cells, BitSet times, TimeSpelling spelling) {
    for (int from = 0;
        from < Math.min(cells.size(), TimeSpelling.RUN_CELLS) && times.isEmpty();
        from++) {
      int width = spelling.runWidth(cells, from);
      if (width > 0) {
        times.set(from + width - 1);
      }
    }
  }

  boolean hasTimes() {
    return rows.stream().anyMatch(line -> line.width == width && !line.times.isEmpty());
  }

  boolean hasBareDates() {
    return rows.stream()
        .filter(line -> line.width == width)
        .flatMap(line -> line.cells.stream())
        .anyMatch(TextTime::isBareDate);
  }

  long regularRows() {
    return rows.stream().filter(line -> line.width == width).count();
  }

  /** The column with the most times, or -1 if none has any. */
  int likeliestTimeColumn() {
    return Samples.commonest(rows.stream().flatMap(line -> line.times.stream().boxed()).sorted())
        .orElse(-1);
  }
}
