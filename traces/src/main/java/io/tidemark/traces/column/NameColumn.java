package io.tidemark.traces.column;

import io.tidemark.core.text.Text;
import io.tidemark.traces.source.ColumnNames;
import io.tidemark.traces.source.Field;
import io.tidemark.traces.source.Row;
import io.tidemark.traces.source.Rows;
import io.tidemark.traces.source.TraceException;
import io.tidemark.traces.source.TraceLimits;
import io.tidemark.traces.time.BadValue;
import org.jspecify.annotations.Nullable;

/**
 * A column whose values name something: a partition, an input or a key.
 *
 * @param column its number, or -1 if the rows have none
 * @param required whether a row that lacks it is bad, which in JSON it is not
 * @param otherwise the value of a row that lacks it: what the file's path says, or else empty
 */
record NameColumn(String option, String name, int column, boolean required, Field otherwise) {
  static final Field EMPTY = Field.of("");

  /** {@code inRows} is the name that the options give it, unless the path has the column. */
  static NameColumn find(
      String option, Rows source, @Nullable String inRows, @Nullable String inPath)
      throws TraceException {
    return inRows == null
        ? new NameColumn(option, "", -1, false, inPath == null ? EMPTY : Field.of(inPath))
        : at(option, source, ColumnNames.find(source.columns(), inRows, option));
  }

  static NameColumn at(String option, Rows source, int column) {
    return new NameColumn(option, source.columns().get(column), column, source.isTable(), EMPTY);
  }

  boolean isRead() {
    return column >= 0;
  }

  Field read(Row row) throws BadValue, TraceException {
    Field field = row.field(column);
    if (field == null && required) {
      throw new BadValue("the row ends before column " + Text.quote(name));
    }
    if (field != null && field.isTooLong()) {
      throw pastLimit(row, field, TraceLimits.CELL_CHARS + " characters");
    }
    return field == null ? otherwise : field;
  }

  TraceException pastLimit(Row row, Field field, String limit) {
    return TraceException.atLine(
        row.line(),
        "%s in column %s is past the limit of %s; choose another %s",
        Text.quote(field.toString()),
        Text.quote(name),
        limit,
        option);
  }
}
