package io.tidemark.traces.csv;

import io.tidemark.traces.source.Row;
import io.tidemark.traces.source.RowReader;
import io.tidemark.traces.text.RewindableText;
import io.tidemark.traces.text.TextRows;
import java.io.IOException;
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
    List<String> header = table.headerLine() > 0 ? columns() : List.of();
    CsvRows rows = new CsvRows(text, table.dialect(), header, linesBefore, row);
    return () -> nextRecord(rows, row);
  }

  /** A header or a ruler among them fails, since it has no time. */
  @Override
  protected RowReader openPlain(String text, long linesBefore, int lines, Row row) {
    boolean plain =
        text.indexOf(table.dialect().quote()) < 0
            && !endsInMessage
            && linesBefore >= table.firstLine();
    return plain
        ? new PlainRows(text, linesBefore, lines, table, row)
        : open(new StringReader(text), linesBefore, row);
  }

  private boolean nextRecord(CsvRows rows, Row row) throws IOException {
    while (rows.next()) {
      if (row.line() < table.firstLine()) {
        continue;
      }
      // A separator too many shifts the columns, or cuts a fraction off the time.
      if (rows.usedWidth() > columns().size() && !endsInMessage) {
        row.reject(
            "the row has %d fields where %d are expected; quote values that hold the separator"
                .formatted(rows.usedWidth(), columns().size()));
      }
      return true;
    }
    return false;
  }

  @Override
  public List<String> columns() {
    return table.columns();
  }

  @Override
  public String describe() {
    String dialect = table.dialect().describe();
    long header = table.headerLine();
    if (header == 0) {
      return dialect + " with no header, from line " + table.firstLine();
    }
    String above = header > 1 ? ", skipping what is above" : "";
    String units =
        table.firstLine() > header + 1 ? ", and units on line " + (table.firstLine() - 1) : "";
    return dialect + " with a header on line " + header + above + units;
  }

  @Override
  public boolean isTable() {
    return true;
  }
}
