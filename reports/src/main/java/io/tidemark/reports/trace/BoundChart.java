package io.tidemark.reports.trace;

import static io.tidemark.reports.chart.SeriesStyle.numbered;

import io.tidemark.advisor.Advice;
import io.tidemark.advisor.Setting;
import io.tidemark.advisor.Setting.Choice;
import io.tidemark.core.text.Text;
import io.tidemark.reports.chart.ChartStyle;
import io.tidemark.reports.chart.Figure;
import io.tidemark.reports.chart.LinePlot;
import io.tidemark.reports.chart.LinePlot.Point;
import io.tidemark.reports.chart.Scale;
import io.tidemark.reports.chart.SeriesStyle;
import io.tidemark.simulator.ResultDelay;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.function.ToLongFunction;
import org.knowm.xchart.style.markers.SeriesMarkers;

/** What each bound loses: against its results' delay or, without windows, against the bound. */
record BoundChart(Advice advice, Setting answer, long records) {
  private static final double LOGARITHMIC_FROM = 30;
  private static final String ZEROS = " A logarithmic axis leaves out what is 0.";

  Optional<Figure> draw() {
    Map<String, List<Point>> lines = new LinkedHashMap<>();
    if (answer.job().windows() != null) {
      lines.put("median", delays(answer.bounds(), ResultDelay::p50Millis));
      lines.put("p99", delays(answer.bounds(), ResultDelay::p99Millis));
      List<Point> advised = delays(List.of(answer.advised()), ResultDelay::p50Millis);
      advised.addAll(delays(List.of(answer.advised()), ResultDelay::p99Millis));
      String title = answer.job().engine().title() + ": loss against delay";
      String caption =
          "Each point is a bound of the table at which a window closes, and the advised one runs from its median to its p99.";
      return plot(title, "result delay, s", "lost records", lines, advised)
          .flatMap(plot -> plot.figure("loss-against-delay", caption + ZEROS));
    }
    if (answer.job().drops()) {
      return Optional.empty();
    }
    lines.put(
        "late",
        advice.curve().stream().map(each -> point(each.maxLatenessMillis(), each.late())).toList());
    List<Point> advised = List.of(point(answer.job().boundMillis(), answer.late()));
    String caption = "The advised bound is the first at which the curve is not above the target.";
    return plot("Late records against the bound", "maxLateness, s", "late records", lines, advised)
        .flatMap(plot -> plot.figure("late-share", caption + ZEROS));
  }

  /** There is none if only one bound is worth trying, as in a trace that is in order. */
  private Optional<LinePlot> plot(
      String title, String x, String y, Map<String, List<Point>> lines, List<Point> advised) {
    List<Point> all = lines.values().stream().flatMap(List::stream).toList();
    if (all.size() <= lines.size()) {
      return Optional.empty();
    }
    boolean logX = isLogarithmic(all, advised, Point::x);
    Scale across = new Scale(x, logX, millis -> ChartStyle.tick(millis / 1000));
    LinePlot plot =
        new LinePlot(
            title, across, new Scale(y, isLogarithmic(all, advised, Point::y), Text::percent));
    lines.forEach(
        (name, line) ->
            plot.add(name, name.equals("p99") ? numbered(2, true) : numbered(0, false), line));
    double target = advice.target().share().doubleValue();
    var ends = all.stream().mapToDouble(Point::x).filter(at -> !logX || at > 0).summaryStatistics();
    SeriesStyle dashed = new SeriesStyle(numbered(6, true).colour(), SeriesMarkers.NONE, true);
    plot.add(
        "target",
        dashed,
        List.of(new Point(ends.getMin(), target), new Point(ends.getMax(), target)));
    plot.add("advised", numbered(1, false), advised);
    return Optional.of(plot);
  }

  /** A wide range needs such an axis, but it must have a place for the advised bound. */
  private static boolean isLogarithmic(
      List<Point> all, List<Point> advised, ToDoubleFunction<Point> axis) {
    var range = all.stream().mapToDouble(axis).filter(value -> value != 0).summaryStatistics();
    return advised.stream().mapToDouble(axis).allMatch(value -> value > 0)
        && range.getMin() > 0
        && range.getMax() > LOGARITHMIC_FROM * range.getMin();
  }

  private List<Point> delays(List<Choice> choices, ToLongFunction<ResultDelay> percentile) {
    List<Point> points = new ArrayList<>();
    for (Choice each : choices) {
      each.delay()
          .ifPresent(delay -> points.add(point(percentile.applyAsLong(delay), each.lost())));
    }
    return points;
  }

  private Point point(long millis, long lost) {
    return new Point((double) millis, (double) lost / (double) records);
  }
}
