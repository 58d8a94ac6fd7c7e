package io.tidemark.workloads.trace;

import java.io.IOException;
import java.io.Reader;
import java.util.List;

/**
 * Delimited text.
 *
 * @param headerLine the line of the column names, or 0 if there is none
 * @param firstLine records start on this line or later; what precedes it is a title or the header
 * @param columns the header's names, or the columns' numbers
 */
record CsvLayout(CsvDialect dialect, long headerLine, long firstLine, List<String> columns)
    implements Layout {

  @Override
  public RowSource open(Reader text, Row row) {
    CsvRows rows = new CsvRows(text, dialect, row);
    return () -> nextRecord(rows, row);
  }

  private boolean nextRecord(CsvRows rows, Row row) throws IOException {
    while (rows.next()) {
      if (row.line < firstLine || (headerLine > 0 && repeatsHeader(rows))) {
        continue;
      }
      // A separator too many shifts the columns, or cuts a fraction off the time.
      if (rows.usedWidth() > columns.size()) {
        row.problem =
            "the row has "
                + rows.usedWidth()
                + " fields where "
                + columns.size()
                + " are expected; quote values that hold the separator";
      }
      return true;
    }
    return false;
  }

  /** Files that were joined with cat have a header each. */
  private boolean repeatsHeader(CsvRows rows) {
    return rows.startsWith(columns.get(0)) && rows.texts().equals(columns);
  }

  @Override
  public String describe() {
    String above =
        headerLine > 1 || (headerLine == 0 && firstLine > 1) ? ", skipping what is above" : "";
    return dialect.describe()
        + (headerLine == 0
            ? " with no header, from line " + firstLine
            : " with a header on line " + headerLine)
        + above;
  }

  @Override
  public boolean isTable() {
    return true;
  }
}
