package io.tidemark.traces.column;

import io.tidemark.core.text.Text;
import io.tidemark.traces.source.ColumnNames;
import io.tidemark.traces.source.Field;
import io.tidemark.traces.source.Row;
import io.tidemark.traces.source.Rows;
import io.tidemark.traces.source.TraceException;
import io.tidemark.traces.source.TraceLimits;
import io.tidemark.traces.time.BadValue;
import java.util.List;
import java.util.Map;
import java.util.Objects;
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

  /** Looks for the name among the columns that the file's path gives, and then in the rows. */
  static NameColumn find(
      String option, Rows source, @Nullable String name, Map<String, String> path)
      throws TraceException {
    if (name == null || path.containsKey(name)) {
      String inPath = Objects.requireNonNullElse(name, "");
      Field value = name == null ? EMPTY : Field.of(path.getOrDefault(name, ""));
      return new NameColumn(option, inPath, -1, false, value);
    }
    return at(option, source, ColumnNames.find(source.columns(), name, option));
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

  /** Null if neither the rows nor the path have it. */
  @Nullable TraceColumn describe(Envelope envelope) {
    if (isRead()) {
      return envelope.describe(column);
    }
    return name.isEmpty()
        ? null
        : new TraceColumn(name, List.of(name), TraceColumn.Origin.FILE_PATH);
  }
}
