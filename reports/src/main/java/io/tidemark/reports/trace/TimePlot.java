package io.tidemark.reports.trace;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.core.text.Durations;
import io.tidemark.reports.chart.Figure;
import io.tidemark.reports.chart.FramedChart;
import io.tidemark.reports.chart.Scale;
import io.tidemark.reports.chart.SeriesStyle;
import io.tidemark.simulator.Timeline;
import io.tidemark.simulator.Timeline.Event;
import io.tidemark.traces.Trace;
import java.awt.BasicStroke;
import java.awt.Color;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.knowm.xchart.XYSeries;
import org.knowm.xchart.XYSeries.XYSeriesRenderStyle;
import org.knowm.xchart.style.markers.Marker;
import org.knowm.xchart.style.markers.SeriesMarkers;

/** A timeline's records and watermarks, by arrival or, without arrival times, by record. */
final class TimePlot {
  private static final Color RECORDS = new Color(0xB0B8C2);
  private static final Color LOST = new Color(0xC00000);
  private static final int MARKERS_A_LINE = 4;

  private record Layer(String name, List<Event> events, Consumer<XYSeries> style) {}

  private final Timeline timeline;
  private final boolean byArrival;
  private final String title;
  private final String yTitle;
  private final ToDoubleFunction<Event> height;
  private final List<Layer> layers = new ArrayList<>();

  /** Starts with the records, of which there must be one. The height is in milliseconds. */
  TimePlot(
      Trace trace, Timeline timeline, String title, String yTitle, ToDoubleFunction<Event> height) {
    this.timeline = timeline;
    byArrival = trace.hasArrivals();
    this.title = title;
    this.yTitle = yTitle;
    this.height = height;
    scatter("records", RECORDS, SeriesMarkers.CIRCLE, timeline.events());
  }

  void steps(String name, Color colour, float width, boolean dashed, List<Event> watermarks) {
    List<Event> points = timed(watermarks);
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
   * A thin stepped line with a few markers on it, and in the legend.
   *
   * @param phase from 0 to 1, moves the markers along, so that lines that coincide each show theirs
   */
  void markedSteps(String name, SeriesStyle look, double phase, List<Event> watermarks) {
    List<Event> points = timed(watermarks);
    steps("", look.colour(), 1.2f, false, points);
    List<Event> marked =
        IntStream.range(0, points.isEmpty() ? 0 : MARKERS_A_LINE)
            .mapToObj(i -> points.get((int) ((i + phase) * points.size() / MARKERS_A_LINE)))
            .toList();
    scatter(name, look.colour(), look.marker(), marked);
  }

  /** Crosses the lost records, under this name in the legend, and draws it all. */
  Figure figure(String name, String lostName, String caption) {
    scatter(lostName, LOST, SeriesMarkers.CROSS, timeline.lost());
    double start = (double) timeline.events().get(0).at().clock();
    ToDoubleFunction<Event> place =
        event -> byArrival ? (double) event.at().clock() - start : (double) event.at().record();
    Durations.Unit xUnit = byArrival ? unit(place) : new Durations.Unit("", 1);
    Durations.Unit yUnit = unit(height);
    ToDoubleFunction<Event> x = event -> place.applyAsDouble(event) / (double) xUnit.millis();
    ToDoubleFunction<Event> y = event -> height.applyAsDouble(event) / (double) yUnit.millis();
    FramedChart chart =
        FramedChart.of(
            title,
            Scale.linear(
                byArrival ? "arrival since the start, " + xUnit.symbol() : "record, in file order"),
            range(x),
            Scale.linear(yTitle + ", " + yUnit.symbol()),
            range(y),
            layers.stream().flatMap(layer -> layer.name.lines()).toList());
    chart.getStyler().setMarkerSize(5);
    for (Layer layer : layers) {
      List<Event> events = layer.events;
      if (!events.isEmpty()) {
        layer.style.accept(
            chart.add(layer.name, events.stream().mapToDouble(x), events.stream().mapToDouble(y)));
      }
    }
    return new Figure(name, caption, chart);
  }

  private void scatter(String name, Color colour, Marker marker, List<Event> points) {
    Consumer<XYSeries> style =
        series -> {
          series.setXYSeriesRenderStyle(XYSeriesRenderStyle.Scatter);
          series.setMarker(marker);
          series.setMarkerColor(colour);
        };
    layers.add(new Layer(name, points, style));
  }

  private static List<Event> timed(List<Event> watermarks) {
    return watermarks.stream().filter(event -> event.time() != NO_TIME).toList();
  }

  private DoubleSummaryStatistics range(ToDoubleFunction<Event> axis) {
    return layers.stream()
        .flatMap(layer -> layer.events.stream())
        .mapToDouble(axis)
        .summaryStatistics();
  }

  private Durations.Unit unit(ToDoubleFunction<Event> axis) {
    return Durations.unitFor(range(event -> Math.abs(axis.applyAsDouble(event))).getMax());
  }
}
