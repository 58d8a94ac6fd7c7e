package io.tidemark.reports.trace;

import io.tidemark.advisor.Setting;
import io.tidemark.advisor.Setting.Choice;
import io.tidemark.core.text.Durations;
import io.tidemark.core.text.Text;
import io.tidemark.reports.chart.ChartStyle;
import io.tidemark.reports.chart.Figure;
import io.tidemark.reports.chart.LinePlot;
import io.tidemark.reports.chart.LinePlot.Point;
import io.tidemark.reports.chart.Scale;
import io.tidemark.reports.chart.SeriesStyle;
import io.tidemark.simulator.ResultDelay;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.knowm.xchart.style.markers.SeriesMarkers;

/** The share of records that a job loses against the delay of its results, a point for a bound. */
record TradeOffChart(Setting setting, long records, double target) {
  private static final double LOGARITHMIC_FROM = 30;

  Optional<Figure> draw() {
    List<Point> medians = points(setting.bounds(), ResultDelay::p50Millis);
    List<Point> tails = points(setting.bounds(), ResultDelay::p99Millis);
    if (medians.isEmpty()) {
      return Optional.empty();
    }
    DoubleSummaryStatistics delays =
        Stream.concat(medians.stream(), tails.stream()).mapToDouble(Point::x).summaryStatistics();
    boolean logarithmic =
        delays.getMin() > 0 && delays.getMax() > LOGARITHMIC_FROM * delays.getMin();
    boolean logLoss =
        setting.advised().lost() > 0 && medians.get(0).y() > LOGARITHMIC_FROM * target;
    Durations.Unit unit =
        Durations.unitFor(logarithmic ? medians.get(medians.size() / 2).x() : delays.getMax());
    LinePlot plot =
        new LinePlot(
            setting.job().engine().title() + ": loss against delay",
            new Scale("result delay, " + unit.symbol(), logarithmic, ChartStyle::tick),
            new Scale("lost records", logLoss, Text::percent));
    plot.add("median", SeriesStyle.numbered(0, false), in(unit, medians));
    plot.add("p99", SeriesStyle.numbered(2, true), in(unit, tails));
    plot.add(
        "target",
        new SeriesStyle(SeriesStyle.numbered(6, true).colour(), SeriesMarkers.NONE, true),
        in(unit, List.of(new Point(delays.getMin(), target), new Point(delays.getMax(), target))));

    List<Choice> advised = List.of(setting.advised());
    plot.add(
        "advised",
        SeriesStyle.numbered(1, false),
        in(
            unit,
            Stream.concat(
                    points(advised, ResultDelay::p50Millis).stream(),
                    points(advised, ResultDelay::p99Millis).stream())
                .toList()));
    return plot.figure(
        "loss-against-delay",
        "Each point is a bound of the table, and the advised one runs from its median to its p99."
            + " A bound at which no window closes is not drawn"
            + (logLoss ? ", nor is a loss of 0." : "."));
  }

  private List<Point> points(List<Choice> choices, ToLongFunction<ResultDelay> percentile) {
    return choices.stream()
        .flatMap(
            choice ->
                choice.delay().stream()
                    .map(
                        delay ->
                            new Point(
                                (double) percentile.applyAsLong(delay),
                                (double) choice.lost() / (double) records)))
        .toList();
  }

  private static List<Point> in(Durations.Unit unit, List<Point> points) {
    return points.stream().map(p -> new Point(p.x() / (double) unit.millis(), p.y())).toList();
  }
}
