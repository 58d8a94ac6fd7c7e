package io.tidemark.reports.chart;

import java.awt.BasicStroke;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.knowm.xchart.XYChart;
import org.knowm.xchart.XYSeries;
import org.knowm.xchart.style.XYStyler;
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

  private final XYChart chart = new XYChart(ChartStyle.WIDTH, ChartStyle.HEIGHT);
  private final Scale x;
  private final Scale y;
  private final List<Point> shown = new ArrayList<>();

  /** An empty plot. */
  public LinePlot(String title, Scale x, Scale y) {
    this.x = x;
    this.y = y;
    chart.setTitle(ChartStyle.shorten(title, 52));
    chart.setXAxisTitle(ChartStyle.shorten(x.title(), 44));
    chart.setYAxisTitle(ChartStyle.shorten(y.title(), 40));
    XYStyler styler = chart.getStyler();
    ChartStyle.apply(styler);
    styler.setXAxisLogarithmic(x.logarithmic());
    styler.setYAxisLogarithmic(y.logarithmic());
    styler.setxAxisTickLabelsFormattingFunction(x.labels()::apply);
    styler.setyAxisTickLabelsFormattingFunction(y.labels()::apply);
  }

  /** Adds a line in the style of its name. */
  public void add(String name, List<Point> points) {
    add(name, SeriesStyle.of(name), points);
  }

  /** Adds a line. */
  public void add(String name, SeriesStyle style, List<Point> points) {
    List<Point> line =
        points.stream()
            .filter(p -> x.shows(p.x()) && y.shows(p.y()))
            .sorted(Comparator.comparingDouble(Point::x))
            .toList();
    if (line.isEmpty()) {
      return;
    }
    shown.addAll(line);
    XYSeries series =
        series(
            style,
            line.stream().mapToDouble(Point::x).toArray(),
            line.stream().mapToDouble(Point::y).toArray());
    series.setLabel(ChartStyle.label(name));
    series.setLineStyle(style.stroke());
    series.setMarker(line.size() > MOST_MARKERS ? SeriesMarkers.NONE : style.marker());
    line.forEach(point -> addInterval(style, point));
  }

  /** The chart, or nothing if no point could be shown. */
  public Optional<Figure> figure(String name, String caption) {
    if (shown.isEmpty()) {
      return Optional.empty();
    }
    double least = shown.stream().mapToDouble(Point::y).min().orElseThrow();
    double most = shown.stream().mapToDouble(Point::y).max().orElseThrow();
    XYStyler styler = chart.getStyler();
    if (y.logarithmic()) {
      // Whole decades, because only those get a label.
      double bottom = Math.floor(Math.log10(least));
      styler.setYAxisMin(Math.pow(10, bottom));
      styler.setYAxisMax(Math.pow(10, Math.max(bottom + 1, Math.ceil(Math.log10(most)))));
    } else {
      styler.setYAxisMin(Math.min(0, least));
      styler.setYAxisMax(most > 0 ? 1.1 * most : 1);
    }
    return Optional.of(new Figure(name, caption, chart));
  }

  /** XChart's error bars are symmetric and ours are not, so each is a short line of its own. */
  private void addInterval(SeriesStyle style, Point point) {
    if (y.shows(point.low()) && y.shows(point.high())) {
      XYSeries bar =
          series(
              style, new double[] {point.x(), point.x()}, new double[] {point.low(), point.high()});
      bar.setMarker(SeriesMarkers.NONE);
      bar.setLineStyle(new BasicStroke(1.2f));
      bar.setShowInLegend(false);
    }
  }

  private XYSeries series(SeriesStyle style, double[] xs, double[] ys) {
    XYSeries series = chart.addSeries("series " + chart.getSeriesMap().size(), xs, ys);
    series.setLineColor(style.colour());
    series.setMarkerColor(style.colour());
    return series;
  }
}
