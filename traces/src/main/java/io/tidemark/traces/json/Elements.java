package io.tidemark.traces.json;

import io.tidemark.core.text.Text;
import io.tidemark.traces.source.ColumnNames;
import io.tidemark.traces.source.Row;
import io.tidemark.traces.source.RowReader;
import io.tidemark.traces.source.TraceException;
import io.tidemark.traces.source.TraceLimits;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import org.apache.commons.io.function.IORunnable;
import org.jspecify.annotations.Nullable;

/**
 * The elements at a {@link StarPath} within one JSON value, each of which becomes a row. They wait
 * until the value has ended, since they share the fields around them, and those may come last.
 */
final class Elements {
  private record Value(int column, String text) {}

  /** What one element holds outside its own starred elements. */
  private static final class Scope {
    private final @Nullable Scope outer;
    private List<Value> values = List.of();
    private @Nullable String problem;
    private long line;

    private Scope(@Nullable Scope outer) {
      this.outer = outer;
    }

    private void take(Row row) {
      values = new ArrayList<>(2);
      for (int column = 0; column < row.width(); column++) {
        if (row.field(column) != null) {
          values.add(new Value(column, row.text(column)));
        }
      }
      problem = row.problem();
      line = row.line();
    }
  }

  /** More fit in a record of the greatest length only if they are too short to hold a time. */
  private static final int MOST_WAITING = TraceLimits.RECORD_CHARS / 10;

  private final Deque<Scope> waiting = new ArrayDeque<>();
  private Scope current = new Scope(null);
  private boolean metArray;
  private long arrays;
  private long without;
  private long firstWithout;

  /** The value has the array of the records, though that may be empty. */
  void meetRecords() {
    metArray = true;
  }

  /** Takes what a reading puts into the row as one element, within the current one. */
  void read(IORunnable reading, Row row, boolean isRecord) throws IOException {
    Scope outer = current;
    Scope scope = new Scope(outer);
    current = scope;
    try {
      reading.run();
    } finally {
      current = outer;
    }
    scope.take(row);
    if (!isRecord) {
      return;
    }
    if (waiting.size() == MOST_WAITING) {
      throw TraceException.atLine(
          row.line(), "one JSON value holds more than the limit of %s records", MOST_WAITING);
    }
    meetRecords();
    waiting.add(scope);
  }

  /** Turns a reader of whole values into one of their elements. */
  RowReader of(RowReader values, Row row, StarPath path, List<String> columns) {
    waiting.clear();
    arrays = 0;
    without = 0;
    return () -> {
      while (waiting.isEmpty()) {
        Scope whole = new Scope(null);
        current = whole;
        metArray = false;
        if (!values.next()) {
          if (arrays == 0 && without > 0) {
            throw TraceException.of(
                "%s matches no array; there are %s",
                Text.quoteWhole(path.text()), ColumnNames.list(columns));
          }
          return false;
        }
        if (row.problem() != null) {
          waiting.clear();
          return true;
        }
        whole.take(row);
        if (metArray) {
          arrays++;
        } else if (without++ == 0) {
          firstWithout = row.line();
        }
      }
      fill(row, waiting.remove());
      return true;
    };
  }

  private static void fill(Row row, Scope element) {
    row.begin(element.line);
    for (Scope scope = element; scope != null; scope = scope.outer) {
      scope.values.forEach(value -> row.set(value.column, value.text));
      if (scope.problem != null) {
        row.reject(scope.problem);
      }
    }
  }

  Optional<String> warning(StarPath path) {
    return without == 0
        ? Optional.empty()
        : Optional.of(
            "JSON values without %s give no record: %d of them, the first on line %d."
                .formatted(Text.quote(path.text()), without, firstWithout));
  }
}
