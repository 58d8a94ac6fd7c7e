package io.tidemark.traces.column;

import io.tidemark.traces.column.ColumnSample.Value;
import io.tidemark.traces.source.Field;
import io.tidemark.traces.source.NoRecords;
import io.tidemark.traces.source.Row;
import io.tidemark.traces.source.RowReader;
import io.tidemark.traces.source.Rows;
import io.tidemark.traces.source.TraceException;
import io.tidemark.traces.time.TimeSpelling;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The first records of a trace, by column. */
final class ColumnSample {

  private static final int CHARS = 1 << 20;
  private static final int LOOKED_AT = 40;

  /** A value that is not null, and where it stood. */
  record Value(long line, String text, Field.Kind kind) {}

  final Rows source;
  final List<String> names;
  final Envelope envelope;
  private final List<List<Value>> columns = new ArrayList<>();
  int rows;
  private long kept;

  ColumnSample(Rows source) throws IOException {
    this.source = source;
    String firstProblem = null;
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
    names = source.columns();
    envelope = new Envelope(source);
  }

  private long taken(Rows previewed) {
    return Math.max(kept, previewed.previewedChars());
  }

  /** The numbers of the columns of a kind. */
  Stream<Integer> columns(IntPredicate kind) {
    return IntStream.range(0, names.size()).filter(kind).boxed();
  }

  /** A column's first values. */
  List<String> first(int column, int most) {
    return values(column).stream().limit(most).map(Value::text).toList();
  }

  List<Value> values(int column) {
    return column < columns.size() ? columns.get(column) : List.of();
  }

  /** The names of the columns whose first value is of this kind. */
  List<String> namesHolding(Predicate<String> kind) {
    return columns(column -> first(column, 1).stream().anyMatch(kind)).map(names::get).toList();
  }

  /** What the column's first value is. */
  Field.Kind kind(int column) {
    return values(column).isEmpty() ? Field.Kind.TEXT : values(column).get(0).kind();
  }

  List<String> texts(int column) {
    return first(column, Integer.MAX_VALUE);
  }

  /** A time that lacks a part stays unreadable, so that a date does not pass for midnight. */
  static String join(List<String> parts) {
    List<String> shown = new ArrayList<>(parts);
    shown.replaceAll(part -> Field.of(part).isNull() ? "?" : part);
    return Collections.frequency(shown, "?") == shown.size() ? "" : String.join(" ", shown);
  }

  /** The sample's values, joined by record. */
  List<String> texts(List<Integer> columns) {
    return columns.size() == 1
        ? texts(columns.get(0))
        : rows(columns).stream().map(ColumnSample::join).toList();
  }

  /** The runs of neighbouring columns that make a time in at least half of the first rows. */
  List<List<Integer>> runs(TimeSpelling spelling) {
    List<Integer> all =
        IntStream.range(0, Math.min(names.size(), TimeSpelling.RUN_CELLS)).boxed().toList();
    List<List<String>> rows = rows(all).stream().limit(LOOKED_AT).toList();
    List<List<Integer>> runs = new ArrayList<>();
    for (int from = 0; from < all.size(); ) {
      int[] counts = new int[TimeSpelling.LONGEST_RUN + 1];
      for (List<String> row : rows) {
        counts[spelling.runWidth(row, from)]++;
      }
      int run = TimeSpelling.LONGEST_RUN;
      while (run > 1 && (counts[run] == 0 || 2 * counts[run] < rows.size())) {
        run--;
      }
      if (run > 1) {
        runs.add(all.subList(from, from + run));
      }
      from += run;
    }
    return runs;
  }

  private List<List<String>> rows(List<Integer> columns) {
    Map<Long, List<String>> byLine = new TreeMap<>();
    for (int i = 0; i < columns.size(); i++) {
      for (Value value : values(columns.get(i))) {
        byLine
            .computeIfAbsent(
                value.line(), line -> new ArrayList<>(Collections.nCopies(columns.size(), "")))
            .set(i, value.text());
      }
    }
    return List.copyOf(byLine.values());
  }
}
