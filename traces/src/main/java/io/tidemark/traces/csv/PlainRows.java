package io.tidemark.traces.csv;

import io.tidemark.traces.source.Chars;
import io.tidemark.traces.source.Row;
import io.tidemark.traces.source.RowReader;
import io.tidemark.traces.source.TraceException;

/**
 * The rows of a chunk that has no quote: a line each, and all of the table's width. It fails on any
 * other.
 */
final class PlainRows implements RowReader {
  private static final ThreadLocal<char[]> BUFFER = ThreadLocal.withInitial(() -> new char[0]);

  private final char[] chars;
  private final int length;
  private final char separator;
  private final int width;
  private final Row row;
  private final long lastLine;
  private long line;
  private int at;

  /** The text ends with a line feed. */
  PlainRows(String text, long linesBefore, int lines, CsvTable table, Row row) {
    length = text.length();
    if (BUFFER.get().length < length) {
      BUFFER.set(new char[2 * length]);
    }
    chars = BUFFER.get();
    text.getChars(0, length, chars, 0);
    separator = table.dialect().separator();
    width = table.columns().size();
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
