package io.tidemark.workloads.trace;

import static io.tidemark.core.EventTime.NO_TIME;

import org.jspecify.annotations.Nullable;

/**
 * Where a row's time is, and how it is read.
 *
 * @param clockColumn the column of the time of day if {@code column} has only the date, else -1
 * @param required whether a row that lacks the column is bad, rather than untimed
 */
record TimeColumn(String name, int column, int clockColumn, TimeParser parser, boolean required) {

  long read(Row row) throws BadValue {
    Cell cell = cell(row);
    if (cell == null) {
      if (required) {
        throw new BadValue("the row ends before column " + Cell.quote(name));
      }
      return NO_TIME;
    }
    try {
      if (cell.isTooLong()) {
        throw BadValue.noTime();
      }
      return parser.parse(cell);
    } catch (BadValue e) {
      throw new BadValue(
          Cell.quote(cell.toString()) + " in column " + Cell.quote(name) + " " + e.getMessage());
    }
  }

  @Nullable Cell cell(Row row) {
    return clockColumn < 0
        ? row.cell(column)
        : Cell.of(join(row.text(column), row.text(clockColumn)));
  }

  /** A date without its time of day stays unreadable, so that it does not pass for midnight. */
  static String join(String date, String clock) {
    if (Cell.of(clock).isNull()) {
      return Cell.of(date).isNull() ? "" : date + " ?";
    }
    return date + " " + clock;
  }
}
