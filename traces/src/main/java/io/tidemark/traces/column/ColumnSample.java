package io.tidemark.traces.column;

import io.tidemark.traces.source.Field;
import io.tidemark.traces.source.NoRecords;
import io.tidemark.traces.source.Row;
import io.tidemark.traces.source.RowReader;
import io.tidemark.traces.source.Rows;
import io.tidemark.traces.source.TraceException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The first records of a trace, by column. */
final class ColumnSample {

  private static final int CHARS = 1 << 20;

  /** A value that is not null, and where it stood. */
  record Value(long line, String text, Field.Kind kind) {}

  private final List<List<Value>> columns = new ArrayList<>();
  private int rows;
  private long kept;
  private @Nullable String firstProblem;

  ColumnSample(Rows source) throws IOException {
    Row row = new Row();
    RowReader reader = source.preview(row);
    long end = CHARS;
    while (rows < Rows.PREVIEWED && (rows == 0 || taken(source) < end) && reader.next()) {
      // One long record must not stand for the whole file.
      if (++rows == 1 && taken(source) >= end) {
        end += taken(source);
      }
      if (row.problem() != null) {
        firstProblem =
            firstProblem == null ? "line " + row.line() + ": " + row.problem() : firstProblem;
        continue;
      }
      for (int column = 0; column < row.width(); column++) {
        Field field = row.field(column);
        if (field != null && !field.isNull()) {
          while (columns.size() <= column) {
            columns.add(new ArrayList<>());
          }
          columns.get(column).add(new Value(row.line(), field.toString(), field.kind()));
          kept += field.length();
        }
      }
    }
    if (rows == 0) {
      throw new NoRecords("the file holds no records");
    }
    if (columns.isEmpty() && firstProblem != null) {
      throw new TraceException(firstProblem);
    }
  }

  private long taken(Rows source) {
    return Math.max(kept, source.previewedChars());
  }

  int rows() {
    return rows;
  }

  List<Value> values(int column) {
    return column < columns.size() ? columns.get(column) : List.of();
  }

  /** The names of the columns whose first value is of this kind. */
  List<String> namesHolding(Predicate<String> kind, List<String> names) {
    return IntStream.range(0, names.size())
        .filter(column -> values(column).stream().limit(1).map(Value::text).anyMatch(kind))
        .mapToObj(names::get)
        .toList();
  }

  /** What the column's first value is. */
  Field.Kind kind(int column) {
    return values(column).isEmpty() ? Field.Kind.TEXT : values(column).get(0).kind();
  }

  List<String> texts(int column) {
    return values(column).stream().map(Value::text).toList();
  }
}
