package io.tidemark.reports.trace;

import io.tidemark.core.text.Text;
import io.tidemark.reports.chart.ChartStyle;
import io.tidemark.reports.chart.Figure;
import io.tidemark.reports.chart.LinePlot;
import io.tidemark.reports.chart.LinePlot.Point;
import io.tidemark.reports.chart.Scale;
import io.tidemark.reports.chart.SeriesStyle;
import io.tidemark.reports.chart.SeriesStyles;
import io.tidemark.simulator.freshness.Freshness;
import java.awt.Color;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import org.knowm.xchart.style.markers.SeriesMarkers;

/**
 * Late share against watermark lag: the curve of all fixed bounds, and a point for each strategy.
 */
public final class FreshnessChart {
  private static final Color GREY = new Color(0x777777);

  /** The curve starts this many times below the least lag that matters. */
  private static final double CONTEXT = 5;

  private FreshnessChart() {}

  /** The chart, or nothing if no record had a time or Java has no font. */
  public static Optional<Figure> draw(
      String name, String title, Freshness found, SeriesStyles styles) {
    if (found.timedRecords() == 0) {
      return Optional.empty();
    }
    LinePlot plot =
        new LinePlot(
            title,
            new Scale("mean watermark lag, s", true, millis -> ChartStyle.tick(millis / 1000)),
            new Scale("late records", true, Text::percent));
    List<Point> curve = curve(found);
    plot.add("fixed bounds", new SeriesStyle(GREY, SeriesMarkers.NONE, false), curve);
    plot.add(
        "target",
        new SeriesStyle(GREY, SeriesMarkers.NONE, true),
        List.of(
            new Point(curve.get(0).x(), found.lateShare()),
            new Point(curve.get(curve.size() - 1).x(), found.lateShare())));
    for (Freshness.Point point : found.points()) {
      plot.add(
          point.name(),
          styles.get(point.name()),
          List.of(place(point.meanLagMillis(), point.late(), found)));
    }
    return plot.figure(
        name,
        "Lower and further left is better, and a point below the curve beats every fixed bound."
            + " The axes are logarithmic, so no late record is drawn as half of one, and a lag"
            + " below 1 ms as 1 ms.");
  }

  private static List<Point> curve(Freshness found) {
    DoubleSummaryStatistics lags =
        found.points().stream().mapToDouble(Freshness.Point::meanLagMillis).summaryStatistics();
    lags.accept((double) found.bestFixed().maxLatenessMillis());
    List<Point> all = new ArrayList<>();
    found.curve().forEach(b -> all.add(place((double) b.maxLatenessMillis(), b.late(), found)));
    double end = all.isEmpty() ? 0 : all.get(all.size() - 1).x();
    all.add(place(Math.max(end, Math.max(2, lags.getMax())), 0, found));
    return all.stream().filter(point -> point.x() >= lags.getMin() / CONTEXT).toList();
  }

  private static Point place(double lag, long late, Freshness found) {
    return new Point(
        Math.max(1, lag), Math.max(0.5, (double) late) / (double) found.timedRecords());
  }
}
