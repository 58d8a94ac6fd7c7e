package io.tidemark.reports.trace;

import io.tidemark.core.text.Durations;
import io.tidemark.reports.chart.Figure;
import io.tidemark.reports.chart.FramedChart;
import io.tidemark.reports.chart.Scale;
import io.tidemark.reports.chart.SeriesStyle;
import java.awt.BasicStroke;
import java.awt.Color;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.knowm.xchart.XYSeries;
import org.knowm.xchart.XYSeries.XYSeriesRenderStyle;
import org.knowm.xchart.style.markers.Marker;
import org.knowm.xchart.style.markers.SeriesMarkers;

/** Dots and stepped lines of milliseconds, on axes whose unit suits the data. */
final class TimePlot {
  record Point(double x, double y) {}

  private record Layer(String name, List<Point> points, Consumer<XYSeries> style) {}

  private static final String UNLISTED = "";
  private static final int MARKERS_A_LINE = 4;

  private final String title;
  private final String xTitle;
  private final boolean xIsTime;
  private final String yTitle;
  private final List<Layer> layers = new ArrayList<>();

  TimePlot(String title, String xTitle, boolean xIsTime, String yTitle) {
    this.title = title;
    this.xTitle = xTitle;
    this.xIsTime = xIsTime;
    this.yTitle = yTitle;
  }

  void dots(String name, Color colour, List<Point> points) {
    scatter(name, colour, SeriesMarkers.CIRCLE, points);
  }

  void crosses(String name, Color colour, List<Point> points) {
    scatter(name, colour, SeriesMarkers.CROSS, points);
  }

  void steps(String name, Color colour, float width, boolean dashed, List<Point> points) {
    float[] dashes = dashed ? new float[] {4, 3} : null;
    Consumer<XYSeries> style =
        series -> {
          // A dashed line of many tiny steps would look solid.
          series.setXYSeriesRenderStyle(
              dashed ? XYSeriesRenderStyle.Line : XYSeriesRenderStyle.Step);
          series.setLineColor(colour);
          series.setLineStyle(
              new BasicStroke(width, BasicStroke.CAP_BUTT, BasicStroke.JOIN_ROUND, 10, dashes, 0));
          series.setMarkerColor(colour);
          series.setMarker(points.size() == 1 ? SeriesMarkers.SQUARE : SeriesMarkers.NONE);
        };
    layers.add(new Layer(name, points, style));
  }

  /**
   * A stepped line with a few markers on it, and in the legend.
   *
   * @param phase from 0 to 1, moves the markers along, so that lines that coincide each show theirs
   */
  void markedSteps(String name, SeriesStyle look, float width, double phase, List<Point> points) {
    if (points.isEmpty()) {
      return;
    }
    steps(UNLISTED, look.colour(), width, false, points);
    List<Point> marked =
        IntStream.range(0, MARKERS_A_LINE)
            .mapToObj(i -> points.get((int) ((i + phase) * points.size() / MARKERS_A_LINE)))
            .toList();
    scatter(name, look.colour(), look.marker(), marked);
  }

  private void scatter(String name, Color colour, Marker marker, List<Point> points) {
    Consumer<XYSeries> style =
        series -> {
          series.setXYSeriesRenderStyle(XYSeriesRenderStyle.Scatter);
          series.setMarker(marker);
          series.setMarkerColor(colour);
        };
    layers.add(new Layer(name, points, style));
  }

  Figure figure(String name, String caption) {
    Durations.Unit xUnit = xIsTime ? unit(Point::x) : new Durations.Unit("", 1);
    Durations.Unit yUnit = unit(Point::y);
    FramedChart chart =
        FramedChart.of(
            title,
            Scale.linear(xIsTime ? xTitle + ", " + xUnit.symbol() : xTitle),
            range(Point::x, xUnit),
            Scale.linear(yTitle + ", " + yUnit.symbol()),
            range(Point::y, yUnit),
            layers.stream().flatMap(layer -> layer.name.lines()).toList());
    chart.getStyler().setMarkerSize(5);
    for (Layer layer : layers) {
      if (!layer.points.isEmpty()) {
        layer.style.accept(
            chart.add(layer.name, values(layer, Point::x, xUnit), values(layer, Point::y, yUnit)));
      }
    }
    return new Figure(name, caption, chart);
  }

  private DoubleSummaryStatistics range(ToDoubleFunction<Point> axis, Durations.Unit unit) {
    return layers.stream().flatMapToDouble(layer -> values(layer, axis, unit)).summaryStatistics();
  }

  private static DoubleStream values(
      Layer layer, ToDoubleFunction<Point> axis, Durations.Unit unit) {
    return layer.points.stream().mapToDouble(axis).map(value -> value / (double) unit.millis());
  }

  private Durations.Unit unit(ToDoubleFunction<Point> axis) {
    return Durations.unitFor(
        layers.stream()
            .flatMap(layer -> layer.points.stream())
            .mapToDouble(axis)
            .map(Math::abs)
            .max()
            .orElse(0));
  }
}
