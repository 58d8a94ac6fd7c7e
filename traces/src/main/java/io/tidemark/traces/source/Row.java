package io.tidemark.traces.source;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The current record of a {@link RowReader}, in columns numbered from 0. Only the columns that were
 * asked for are copied. An instance belongs to one thread.
 */
public final class Row {
  private @Nullable Field[] fields = {};
  private @Nullable Field[] needed = {};
  private @Nullable Field[] withSpares = {};
  private boolean sparesEnded;
  private long[] filledIn = {};
  private long serial;
  private boolean keepAll = true;
  private long line;
  private int width;
  private @Nullable String problem;

  /** Makes a row that keeps every column. */
  public Row() {}

  /** Returns whether it keeps every column, as the row of a source's first preview does. */
  public boolean keepsAll() {
    return keepAll;
  }

  /** From now on copies only these columns, among which -1 stands for none. */
  public void keepOnly(int... columns) {
    keepAll = false;
    keepSpares(columns);
    needed = withSpares;
  }

  /**
   * After {@link #keepOnly}, also copies these spare columns. They are only looked at, so nothing
   * in them may reject a row or change what the rows are.
   */
  public void keepSpares(int... columns) {
    int length = Math.max(needed.length, Arrays.stream(columns).max().orElse(0) + 1);
    withSpares = Arrays.copyOf(needed, length);
    filledIn = new long[length];
    Arrays.stream(columns)
        .filter(column -> column >= 0 && !needs(column))
        .forEach(column -> withSpares[column] = new Field());
    fields = withSpares;
  }

  /** Says whether the next rows get their spare columns. */
  public void readSpares(boolean read) {
    fields = read && !sparesEnded ? withSpares : needed;
  }

  /** Lets a source say that it gives no more spare columns. */
  public void endSpares() {
    sparesEnded = true;
    fields = needed;
  }

  /** Returns whether the source has said so. */
  public boolean sparesEnded() {
    return sparesEnded;
  }

  /** Returns whether spare columns are copied at present. */
  public boolean readsSpares() {
    return keepAll || (fields == withSpares && !sparesEnded);
  }

  /** Returns whether the column is wanted, and not as a spare one. */
  public boolean needs(int column) {
    return keepAll || (column < needed.length && needed[column] != null);
  }

  /** Returns whether a value set in this column would be kept. */
  public boolean wants(int column) {
    return keepAll || (column < fields.length && fields[column] != null);
  }

  /**
   * Empties the row for the next record.
   *
   * @param startLine counted from 1; in a source without lines, the record's number
   */
  public void begin(long startLine) {
    serial++;
    line = startLine;
    width = 0;
    problem = null;
  }

  /** Sets a column to a copy of these characters. */
  public void set(int column, char[] chars, int offset, int length) {
    Field field = fill(column);
    if (field != null) {
      field.set(chars, offset, length);
    }
  }

  /** Sets a column to this text. */
  public void set(int column, String text) {
    set(column, text.toCharArray(), 0, text.length());
  }

  /** Sets a column to a number or a time that its format has typed as one. */
  public void set(int column, Field.Kind kind, long value) {
    Field field = fill(column);
    if (field != null) {
      field.setTyped(kind, value);
    }
  }

  private @Nullable Field fill(int column) {
    width = Math.max(width, column + 1);
    if (!wants(column)) {
      return null;
    }
    if (column >= fields.length) {
      fields = Arrays.copyOf(fields, 2 * column + 8);
      filledIn = Arrays.copyOf(filledIn, fields.length);
    }
    if (fields[column] == null) {
      fields[column] = new Field();
    }
    filledIn[column] = serial;
    return fields[column];
  }

  /** Says why the record as a whole cannot be read. It is then a bad row, which can be skipped. */
  public void reject(String reason) {
    problem = reason;
  }

  /** Returns the reason given to {@link #reject}, or null. */
  public @Nullable String problem() {
    return problem;
  }

  /** Returns the line given to {@link #begin}. */
  public long line() {
    return line;
  }

  /** Returns one more than the greatest column that the record has. */
  public int width() {
    return width;
  }

  /** Returns null if the record lacks the column, as it does -1. */
  public @Nullable Field field(int column) {
    return column >= 0 && column < fields.length && filledIn[column] == serial
        ? fields[column]
        : null;
  }

  /** Returns the column's text, which is empty if the record lacks it. */
  public String text(int column) {
    Field field = field(column);
    return field == null ? "" : field.toString();
  }
}
