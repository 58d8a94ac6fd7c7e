package io.tidemark.reports.trace;

import io.tidemark.advisor.Advice;
import io.tidemark.advisor.Setting;
import io.tidemark.core.text.Text;
import io.tidemark.reports.chart.ChartStyle;
import io.tidemark.reports.chart.Figure;
import io.tidemark.reports.chart.LinePlot;
import io.tidemark.reports.chart.LinePlot.Point;
import io.tidemark.reports.chart.Scale;
import io.tidemark.reports.chart.SeriesStyle;
import io.tidemark.simulator.loss.Bound;
import java.util.List;
import java.util.Optional;
import org.knowm.xchart.style.markers.SeriesMarkers;

/** The share of late records against the bound. */
final class CurveChart {
  private CurveChart() {}

  static Optional<Figure> draw(Advice advice, Setting answer, long records) {
    double target = advice.target().share().doubleValue();
    Bound advised = new Bound(answer.job().boundMillis(), answer.late());
    // A logarithmic axis has no place for 0, which is all that a nearly ordered trace may show.
    boolean logarithmic =
        advice.curve().stream().filter(b -> b.maxLatenessMillis() > 0 && b.late() > 0).count()
            >= 10;
    LinePlot plot =
        new LinePlot(
            "Late records against the bound",
            new Scale("maxLateness, s", logarithmic, millis -> ChartStyle.tick(millis / 1000)),
            new Scale("late records", logarithmic, Text::percent));
    SeriesStyle line =
        new SeriesStyle(SeriesStyle.numbered(0, false).colour(), SeriesMarkers.NONE, false);
    plot.add("late", line, advice.curve().stream().map(bound -> point(bound, records)).toList());
    plot.add(
        "target",
        new SeriesStyle(SeriesStyle.numbered(6, true).colour(), SeriesMarkers.NONE, true),
        List.of(
            new Point(logarithmic ? 1 : 0, target),
            new Point(
                (double) advice.curve().get(advice.curve().size() - 1).maxLatenessMillis(),
                target)));
    plot.add("advised", SeriesStyle.numbered(1, false), List.of(point(advised, records)));
    return plot.figure(
        "late-share",
        "The advised bound is the first at which the curve is not above the target."
            + (logarithmic
                ? " Both axes are logarithmic, so a bound or a share of 0 is not drawn."
                : ""));
  }

  private static Point point(Bound bound, long records) {
    return new Point((double) bound.maxLatenessMillis(), (double) bound.late() / (double) records);
  }
}
