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

  /** A wider interval runs off a logarithmic plot, or two forks' would flatten every line. */
  private static final double WIDEST_FITTED = 1.5;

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
    Axis across = fit(x, point -> DoubleStream.of(point.x()));
    Axis up =
        fit(
            y,
            point ->
                !y.logarithmic() || point.high() <= WIDEST_FITTED * point.y()
                    ? DoubleStream.of(point.low(), point.y(), point.high())
                    : DoubleStream.of(point.y()));
    FramedChart chart =
        new FramedChart(
            title, across, up, lines.stream().map(l -> ChartStyle.legendLabel(l.name)).toList());
    for (Line line : lines) {
      XYSeries series = series(chart, line.style, line.points, across, up);
      series.setLabel(ChartStyle.legendLabel(line.name));
      series.setLineStyle(line.style.stroke());
      series.setMarker(
          line.points.size() > MOST_MARKERS ? SeriesMarkers.NONE : line.style.marker());
      // XChart's error bars are symmetric and ours are not, so each is a short line of its own.
      for (Point p : line.points) {
        if (y.shows(p.low()) && y.shows(p.high())) {
          List<Point> ends = List.of(new Point(p.x(), p.low()), new Point(p.x(), p.high()));
          XYSeries bar = series(chart, line.style, ends, across, up);
          bar.setMarker(SeriesMarkers.NONE);
          bar.setLineStyle(new BasicStroke(1.2f));
          bar.setShowInLegend(false);
        }
      }
    }
    return Optional.of(new Figure(name, caption, chart));
  }

  private Axis fit(Scale scale, Function<Point, DoubleStream> values) {
    DoubleSummaryStatistics range =
        lines.stream()
            .flatMap(line -> line.points.stream())
            .flatMapToDouble(values)
            .filter(scale::shows)
            .summaryStatistics();
    return Axis.fit(scale, range.getMin(), range.getMax());
  }

  private static XYSeries series(
      FramedChart chart, SeriesStyle style, List<Point> points, Axis across, Axis up) {
    XYSeries series =
        chart.addSeries(
            "series " + chart.getSeriesMap().size(),
            points.stream().mapToDouble(p -> across.place(p.x())).toArray(),
            points.stream().mapToDouble(p -> Math.max(0, Math.min(1, up.place(p.y())))).toArray());
    series.setLineColor(style.colour());
    series.setMarkerColor(style.colour());
    return series;
  }
}
