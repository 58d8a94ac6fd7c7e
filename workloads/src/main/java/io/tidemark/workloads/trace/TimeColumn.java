package io.tidemark.workloads.trace;

import static io.tidemark.core.EventTime.NO_TIME;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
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
      String text = cell.toString();
      String reason = Misfits.logLine(text).orElse(String.valueOf(e.getMessage()));
      throw new BadValue(Cell.quote(text) + " in column " + Cell.quote(name) + " " + reason);
    }
  }

  /** Returns the readable times among the sample's first hundred. */
  List<Long> firstTimes(ColumnSample sample) {
    Map<Long, String> clocks = new HashMap<>();
    if (clockColumn >= 0) {
      sample.values(clockColumn).forEach(clock -> clocks.put(clock.line(), clock.text()));
    }
    return sample.values(column).stream()
        .limit(100)
        .map(v -> clockColumn < 0 ? v.text() : join(v.text(), clocks.getOrDefault(v.line(), "")))
        .map(this::timeOrNone)
        .filter(time -> time != NO_TIME)
        .toList();
  }

  private long timeOrNone(String text) {
    try {
      return parser.parse(Cell.of(text));
    } catch (BadValue e) {
      return NO_TIME; // Reading the records meets the same fault, and reports it with its line.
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
