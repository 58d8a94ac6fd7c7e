package io.tidemark.traces.column;

import io.tidemark.core.text.Text;
import io.tidemark.traces.source.Field;
import io.tidemark.traces.source.Row;
import io.tidemark.traces.source.Rows;
import io.tidemark.traces.source.TraceException;
import io.tidemark.traces.source.TraceLimits;
import io.tidemark.traces.time.BadValue;

/** A column whose values name something: a partition or a key. In JSON a missing one is empty. */
final class NameColumn {
  private static final Field MISSING = Field.of("");

  private final String name;
  private final int column;
  private final boolean required;
  private final String option;

  NameColumn(Rows source, int column, String option) {
    name = source.columns().get(column);
    this.column = column;
    required = source.isTable();
    this.option = option;
  }

  int column() {
    return column;
  }

  Field read(Row row) throws BadValue, TraceException {
    Field field = row.field(column);
    if (field == null && required) {
      throw new BadValue("the row ends before column " + Text.quote(name));
    }
    if (field != null && field.isTooLong()) {
      throw pastLimit(row, field, TraceLimits.CELL_CHARS + " characters");
    }
    return field == null ? MISSING : field;
  }

  TraceException pastLimit(Row row, Field field, String limit) {
    return new TraceException(
        "line "
            + row.line()
            + ": "
            + Text.quote(field.toString())
            + " in column "
            + Text.quote(name)
            + " is past the limit of "
            + limit
            + "; choose another "
            + option);
  }
}
