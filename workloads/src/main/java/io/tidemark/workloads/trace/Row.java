package io.tidemark.workloads.trace;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The current record of a {@link RowSource}. Only the columns that were asked for are copied. */
final class Row {
  private @Nullable Cell[] cells = {};
  private long[] filledIn = {};
  private long serial;
  private boolean keepAll = true;

  /** The line on which the record starts, from 1. */
  long line;

  /** One more than the greatest column that the record has. */
  int width;

  /** Why the record as a whole cannot be read, if it cannot. */
  @Nullable String problem;

  /** From now on copies only these columns, rather than all. */
  void keepOnly(int... columns) {
    keepAll = false;
    cells = new Cell[Arrays.stream(columns).max().orElse(0) + 1];
    filledIn = new long[cells.length];
    for (int column : columns) {
      cells[column] = new Cell();
    }
  }

  void begin(long startLine) {
    serial++;
    line = startLine;
    width = 0;
    problem = null;
  }

  boolean wants(int column) {
    return keepAll || (column < cells.length && cells[column] != null);
  }

  void set(int column, char[] chars, int offset, int length) {
    width = Math.max(width, column + 1);
    if (!wants(column)) {
      return;
    }
    if (column >= cells.length) {
      cells = Arrays.copyOf(cells, 2 * column + 8);
      filledIn = Arrays.copyOf(filledIn, cells.length);
    }
    Cell cell = cells[column];
    if (cell == null) {
      cell = new Cell();
      cells[column] = cell;
    }
    cell.set(chars, offset, length);
    filledIn[column] = serial;
  }

  void set(int column, String text) {
    set(column, text.toCharArray(), 0, text.length());
  }

  /** Returns null if the record lacks the column. */
  @Nullable Cell cell(int column) {
    return column < cells.length && filledIn[column] == serial ? cells[column] : null;
  }

  String text(int column) {
    Cell cell = cell(column);
    return cell == null ? "" : cell.toString();
  }
}
