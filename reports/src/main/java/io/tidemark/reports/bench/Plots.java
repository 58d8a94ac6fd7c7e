package io.tidemark.reports.bench;

import io.tidemark.jmh.results.Names;
import io.tidemark.reports.chart.LinePlot;
import io.tidemark.reports.chart.Scale;
import io.tidemark.reports.chart.SeriesStyle;
import io.tidemark.reports.results.Cell;
import io.tidemark.reports.results.Grid;
import io.tidemark.reports.results.Results;
import io.tidemark.reports.results.Slice;
import io.tidemark.reports.results.Tally;
import io.tidemark.reports.stats.Interval;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** Draws a grid's costs, a line a subject. */
final class Plots {
  static final Scale BATCH_SIZE = Scale.log("records a batch");

  /** Any figure of a cell in its slice. */
  interface Value {
    Interval of(Slice slice, Cell cell);
  }

  /** Those of every subject of the run, timed or only replayed. */
  private final Function<String, SeriesStyle> styles;

  Plots(Results results) {
    Stream<String> timed = results.cells().stream().map(Cell::subject);
    Stream<String> replayed = Tally.of(results.fidelity()).stream().map(Tally::name);
    styles = SeriesStyle.among(Stream.concat(timed, replayed).toList());
  }

  /** Adds a line in the subject's style. */
  void add(LinePlot plot, String subject, List<LinePlot.Point> points) {
    plot.add(subject, styles.apply(subject), points);
  }

  LinePlot bySize(String title, Scale y, Grid grid, Value value) {
    return against(Names.BATCH_SIZE, BATCH_SIZE, title, y, grid, value);
  }

  /** Against a numeric parameter. */
  LinePlot against(String param, Scale x, String title, Scale y, Grid grid, Value value) {
    if (grid.slices().size() == 1) {
      return sideBySide(title, y, grid.slices().get(0), value);
    }
    return lines(new LinePlot(title, x, y), grid, slice -> slice.number(param), value);
  }

  /** Against settings that stand evenly spaced, since they have no scale or include 0. */
  LinePlot across(String param, String axis, String title, String unit, Grid grid) {
    return across(slice -> slice.param(param), axis, title, Scale.log(unit), grid, Plots::cost);
  }

  LinePlot across(
      Function<Slice, String> step, String axis, String title, Scale y, Grid grid, Value value) {
    Scale x = Scale.steps(axis, grid.slices().stream().map(step).toList());
    return lines(new LinePlot(title, x, y), grid, grid.slices()::indexOf, value);
  }

  static Interval cost(Slice unused, Cell cell) {
    return cell.cost().interval();
  }

  static Interval costPerRecord(Slice slice, Cell cell) {
    return cell.cost().interval().map(nanos -> nanos / slice.number(Names.BATCH_SIZE));
  }

  static LinePlot.Point point(double x, Interval y) {
    return new LinePlot.Point(x, y.value(), y.low(), y.high());
  }

  /** What the slices have in common, for a caption. */
  static String shared(Grid grid) {
    return grid.slices().stream()
        .map(slice -> List.of(slice.label().split(", ", -1)))
        .reduce((a, b) -> a.stream().filter(b::contains).toList())
        .filter(words -> !words.isEmpty())
        .map(words -> "At " + String.join(", ", words) + ". ")
        .orElse("");
  }

  private LinePlot lines(LinePlot plot, Grid grid, ToDoubleFunction<Slice> x, Value y) {
    for (String subject : grid.subjects()) {
      List<LinePlot.Point> points = new ArrayList<>();
      for (Slice slice : grid.slices()) {
        slice
            .cell(subject)
            .ifPresent(c -> points.add(point(x.applyAsDouble(slice), y.of(slice, c))));
      }
      add(plot, subject, points);
    }
    return plot;
  }

  /** With one setting there is no line to draw, and the intervals would lie on each other. */
  private LinePlot sideBySide(String title, Scale y, Slice slice, Value value) {
    List<String> subjects = slice.cells().stream().map(Cell::subject).toList();
    LinePlot plot = new LinePlot(title, Scale.steps(slice.label(), subjects), y);
    for (Cell cell : slice.cells()) {
      int step = subjects.indexOf(cell.subject());
      add(plot, cell.subject(), List.of(point(step, value.of(slice, cell))));
    }
    return plot;
  }
}
