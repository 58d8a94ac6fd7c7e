package io.tidemark.reports.chart;

import java.awt.BasicStroke;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import org.knowm.xchart.XYSeries;
import org.knowm.xchart.style.markers.SeriesMarkers;

/** Lines through points, each with an optional interval. It skips what its axes cannot show. */
public final class LinePlot {
  private static final int MOST_MARKERS = 40;

  /** A point, with the interval of y. */
  public record Point(double x, double y, double low, double high) {
    /** A point without an interval. */
    public Point(double x, double y) {
      this(x, y, Double.NaN, Double.NaN);
    }
  }

  private record Line(String name, SeriesStyle style, List<Point> points) {}

  private final String title;
  private final Scale x;
  private final Scale y;
  private final List<Line> lines = new ArrayList<>();

  /** An empty plot. */
  public LinePlot(String title, Scale x, Scale y) {
    this.title = title;
    this.x = x;
    this.y = y;
  }

  /** Adds a line in the style of its name. */
  public void add(String name, List<Point> points) {
    add(name, SeriesStyle.of(name), points);
  }

  /** Adds a line. */
  public void add(String name, SeriesStyle style, List<Point> points) {
    List<Point> shown =
        points.stream()
            .filter(p -> x.shows(p.x()) && y.shows(p.y()))
            .sorted(Comparator.comparingDouble(Point::x))
            .toList();
    if (!shown.isEmpty()) {
      lines.add(new Line(name, style, shown));
    }
  }

  /** The chart, or nothing if no point can be shown or Java has no font. */
  public Optional<Figure> figure(String name, String caption) {
    if (lines.isEmpty() || !ChartStyle.canDraw()) {
      return Optional.empty();
    }
    FramedChart chart =
        FramedChart.of(
            title,
            x,
            range(x, point -> DoubleStream.of(point.x())),
            y,
            range(y, point -> DoubleStream.of(point.low(), point.y(), point.high())),
            lines.stream().map(line -> ChartStyle.legendLabel(line.name)).toList());
    for (Line line : lines) {
      XYSeries series = series(chart, ChartStyle.legendLabel(line.name), line.style, line.points);
      series.setLineStyle(line.style.stroke());
      series.setMarker(
          line.points.size() > MOST_MARKERS ? SeriesMarkers.NONE : line.style.marker());
      // XChart's error bars are symmetric and ours are not, so each is a short line of its own.
      for (Point p : line.points) {
        if (y.shows(p.low()) && y.shows(p.high())) {
          List<Point> ends = List.of(new Point(p.x(), p.low()), new Point(p.x(), p.high()));
          XYSeries bar = series(chart, "", line.style, ends);
          bar.setMarker(SeriesMarkers.NONE);
          bar.setLineStyle(new BasicStroke(1.2f));
        }
      }
    }
    return Optional.of(new Figure(name, caption, chart));
  }

  private DoubleSummaryStatistics range(Scale scale, Function<Point, DoubleStream> values) {
    return lines.stream()
        .flatMap(line -> line.points.stream())
        .flatMapToDouble(values)
        .filter(scale::shows)
        .summaryStatistics();
  }

  private static XYSeries series(
      FramedChart chart, String label, SeriesStyle style, List<Point> points) {
    XYSeries series =
        chart.add(
            label, points.stream().mapToDouble(Point::x), points.stream().mapToDouble(Point::y));
    series.setLineColor(style.colour());
    series.setMarkerColor(style.colour());
    return series;
  }
}
