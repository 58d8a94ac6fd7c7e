package io.tidemark.reports.table;

import io.tidemark.core.text.Text;
import io.tidemark.simulator.ResultDelay;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/** The columns of a table that has a row for each T. A header stands beside its cell's rule. */
public final class Columns<T> {
  private final List<String> header = new ArrayList<>();
  private final List<Function<T, String>> cells = new ArrayList<>();
  private int names;

  /** Starts with a column of names, which stay text however like numbers they look. */
  public static <T> Columns<T> named(String title, Function<T, String> cell) {
    Columns<T> columns = new Columns<T>().text(title, cell);
    columns.names = 1;
    return columns;
  }

  /** Adds a column of text. */
  public Columns<T> text(String title, Function<T, String> cell) {
    header.add(title);
    cells.add(cell);
    return this;
  }

  /** Adds a column of whole numbers. */
  public Columns<T> count(String title, ToLongFunction<T> cell) {
    return text(title, row -> Text.count(cell.applyAsLong(row)));
  }

  /** Adds a column of whole numbers that may be unknown. */
  public Columns<T> countIfKnown(String title, Function<T, Optional<Long>> cell) {
    return text(title, row -> cell.apply(row).map(Text::count).orElse(Text.NONE));
  }

  /** Adds the columns of how long results waited. */
  public Columns<T> delays(Function<T, Optional<ResultDelay>> delay) {
    return countIfKnown("delay p50, ms", row -> delay.apply(row).map(ResultDelay::p50Millis))
        .countIfKnown("delay p99, ms", row -> delay.apply(row).map(ResultDelay::p99Millis));
  }

  /** Adds a column of rounded numbers. */
  public Columns<T> number(String title, ToDoubleFunction<T> cell) {
    return text(title, row -> Text.number(cell.applyAsDouble(row)));
  }

  /** Returns the table of these rows. */
  public Table table(String name, String title, Stream<T> rows) {
    List<List<String>> texts =
        rows.map(row -> cells.stream().map(cell -> cell.apply(row)).toList()).toList();
    return new Table(name, title, List.copyOf(header), texts, names);
  }
}
