package io.tidemark.traces.csv;

import io.tidemark.traces.source.Chars;
import io.tidemark.traces.source.Row;
import io.tidemark.traces.source.RowReader;
import io.tidemark.traces.source.TraceException;
import io.tidemark.traces.text.RewindableText;
import io.tidemark.traces.text.TextRows;
import java.io.Reader;
import java.io.StringReader;
import java.util.List;

/** The rows of a table below its header. */
final class CsvRecords extends TextRows {
  private final CsvTable table;
  private final boolean endsInMessage;

  /** With {@code endsInMessage} the last column is free text, which may hold the separator. */
  CsvRecords(RewindableText text, CsvTable table, boolean endsInMessage) {
    super(text);
    this.table = table;
    this.endsInMessage = endsInMessage;
  }

  @Override
  protected boolean canCut() {
    return true;
  }

  @Override
  protected RowReader open(Reader text, long linesBefore, Row row) {
    List<String> header = table.headerLine > 0 ? columns() : List.of();
    CsvRows rows = new CsvRows(text, table.dialect, header, linesBefore, row);
    return () -> {
      while (rows.next()) {
        if (row.line() >= table.firstLine) {
          // A separator too many shifts the columns, or cuts a fraction off the time.
          if (rows.usedWidth > columns().size() && !endsInMessage) {
            row.reject(
                "the row has %d fields where %d are expected; quote values that hold the separator"
                    .formatted(rows.usedWidth, columns().size()));
          }
          return true;
        }
      }
      return false;
    };
  }

  /** A header or a ruler among them fails, since it has no time. */
  @Override
  protected RowReader openPlain(String text, long linesBefore, int lines, Row row) {
    boolean plain =
        text.indexOf(table.dialect.quote()) < 0 && !endsInMessage && linesBefore >= table.firstLine;
    return plain
        ? new PlainRows(text, linesBefore, lines, row)
        : open(new StringReader(text), linesBefore, row);
  }

  @Override
  public List<String> columns() {
    return table.columns;
  }

  @Override
  public String describe() {
    String dialect = table.dialect.describe();
    long header = table.headerLine;
    if (header == 0) {
      return dialect + " with no header, from line " + table.firstLine;
    }
    String above = header > 1 ? ", skipping what is above" : "";
    String units =
        table.firstLine > header + 1 ? ", and units on line " + (table.firstLine - 1) : "";
    return dialect + " with a header on line " + header + above + units;
  }

  @Override
  public boolean isTable() {
    return true;
  }

  /**
   * The rows of a chunk that has no quote: a line each, and all of the table's width. It fails on
   * any other.
   */
  private final class PlainRows implements RowReader {
    private static final ThreadLocal<char[]> BUFFER = ThreadLocal.withInitial(() -> new char[0]);

    private final char[] chars;
    private final int length;
    private final char separator = table.dialect.separator();
    private final int width = table.columns.size();
    private final Row row;
    private final long lastLine;
    private long line;
    private int at;

    /** The text ends with a line feed. */
    PlainRows(String text, long linesBefore, int lines, Row row) {
      length = text.length();
      if (BUFFER.get().length < length) {
        BUFFER.set(new char[2 * length]);
      }
      chars = BUFFER.get();
      text.getChars(0, length, chars, 0);
      line = linesBefore;
      lastLine = linesBefore + lines;
      this.row = row;
    }

    @Override
    public boolean next() throws TraceException {
      if (at == length) {
        if (line != lastLine) {
          throw new TraceException("a line that ends in a return alone");
        }
        return false;
      }
      row.begin(++line);
      int end = at;
      boolean blank = true;
      for (int column = 0; column < width; column++, end++) {
        int start = end;
        char c;
        while ((c = chars[end]) != separator && c != '\n') {
          end++;
        }
        if ((c == '\n') != (column == width - 1)) {
          throw new TraceException("a row of another width");
        }
        blank &= end == start || Chars.isBlank(chars[start]);
        if (row.wants(column)) {
          row.set(column, chars, start, end - start);
        }
      }
      if (blank) {
        throw new TraceException("a row that may be blank");
      }
      at = end;
      return true;
    }
  }
}
