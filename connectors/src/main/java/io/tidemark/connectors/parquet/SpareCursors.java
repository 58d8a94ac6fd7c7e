package io.tidemark.connectors.parquet;

import io.tidemark.connectors.internal.binary.Columns;
import io.tidemark.workloads.source.Row;
import java.io.IOException;
import java.util.List;

/**
 * Adds the spare columns to the first rows of a file. A cursor cannot skip rows without decoding
 * them, so later rows go without.
 */
final class SpareCursors {
  private static final long ROWS = 1 << 20;
  private static final int PAGE_BYTES = 4 << 20;

  private final Columns columns;
  private List<ColumnCursor> cursors;
  private long number;

  SpareCursors(List<ColumnCursor> cursors, Columns columns) {
    this.cursors = cursors;
    this.columns = columns;
    cursors.forEach(cursor -> cursor.mostPageBytes = PAGE_BYTES);
  }

  void fill(Row row) {
    if (!cursors.isEmpty() && (row.line() > ROWS || !tryToFill(row))) {
      cursors = List.of();
      row.endSpares();
    }
  }

  /** A fault in a column that nobody asked for must not end the reading. */
  private boolean tryToFill(Row row) {
    try {
      for (ColumnCursor cursor : cursors) {
        for (long at = number; at < row.line(); at++) {
          if (!cursor.next()) {
            return false;
          }
        }
        if (cursor.hasValue()) {
          columns.put(cursor.value, row);
        }
      }
      number = row.line();
      return true;
    } catch (IOException | RuntimeException e) {
      return false;
    }
  }
}
