package io.tidemark.reports.trace;

import io.tidemark.core.text.Text;
import io.tidemark.reports.table.Table;
import io.tidemark.simulator.ResultDelay;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/** The columns of a table that has a row for each T. A header stands beside its cell's rule. */
final class Columns<T> {
  private final List<String> header = new ArrayList<>();
  private final List<Function<T, String>> cells = new ArrayList<>();
  private int names;

  /** Starts with a column of names, which stay text however like numbers they look. */
  static <T> Columns<T> named(String title, Function<T, String> cell) {
    Columns<T> columns = new Columns<T>().text(title, cell);
    columns.names = 1;
    return columns;
  }

  Columns<T> text(String title, Function<T, String> cell) {
    header.add(title);
    cells.add(cell);
    return this;
  }

  Columns<T> count(String title, ToLongFunction<T> cell) {
    return text(title, row -> Text.count(cell.applyAsLong(row)));
  }

  Columns<T> countIfKnown(String title, Function<T, Optional<Long>> cell) {
    return text(title, row -> cell.apply(row).map(Text::count).orElse(Text.NONE));
  }

  Columns<T> delays(Function<T, Optional<ResultDelay>> delay) {
    return countIfKnown("delay p50, ms", row -> delay.apply(row).map(ResultDelay::p50Millis))
        .countIfKnown("delay p99, ms", row -> delay.apply(row).map(ResultDelay::p99Millis));
  }

  Table table(String name, String title, Stream<T> rows) {
    List<List<String>> texts =
        rows.map(row -> cells.stream().map(cell -> cell.apply(row)).toList()).toList();
    return new Table(name, title, List.copyOf(header), texts, names);
  }
}
