package io.tidemark.workloads.trace;

import java.nio.CharBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Numbers the values of the partition column in the order in which they first occur. */
final class Partitions {
  private static final Cell MISSING = Cell.of("");

  private final String name;
  private final int column;
  private final boolean required;
  private final Map<CharBuffer, Integer> numbers = new HashMap<>();
  private final List<String> names = new ArrayList<>();

  Partitions(String name, int column, boolean required) {
    this.name = name;
    this.column = column;
    this.required = required;
  }

  int column() {
    return column;
  }

  List<String> names() {
    return Collections.unmodifiableList(names);
  }

  int read(Row row) throws BadValue, TraceException {
    Cell found = row.cell(column);
    if (found == null && required) {
      throw new BadValue("the row ends before column " + Cell.quote(name));
    }
    Cell cell = found == null ? MISSING : found;
    Integer known = numbers.get(CharBuffer.wrap(cell.chars, 0, cell.length));
    if (known != null) {
      return known;
    }
    String value = cell.toString();
    if (cell.isTooLong() || names.size() == TraceLimits.PARTITIONS) {
      throw new TraceException(
          "line "
              + row.line
              + ": "
              + Cell.quote(value)
              + " in column "
              + Cell.quote(name)
              + " is past the limit of "
              + (cell.isTooLong()
                  ? TraceLimits.CELL_CHARS + " characters"
                  : TraceLimits.PARTITIONS + " partitions")
              + "; choose another --partition-column");
    }
    numbers.put(CharBuffer.wrap(value.toCharArray()), names.size());
    names.add(value);
    return names.size() - 1;
  }
}
