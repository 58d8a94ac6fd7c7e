package io.tidemark.reports.trace;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.simulator.Timeline;
import io.tidemark.simulator.Timeline.Event;
import io.tidemark.simulator.Timeline.Moment;
import java.awt.Color;
import java.util.List;
import java.util.function.IntToLongFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** Lays a timeline out by arrival or, without arrival times, by record. It must have events. */
record TimelineAxis(Timeline timeline, boolean byArrival) {
  private static final Color RECORDS = new Color(0xB0B8C2);
  private static final Color MARKED = new Color(0xC00000);

  /** A plot that shows the records so far. */
  TimePlot plot(String title, String yTitle, ToDoubleFunction<Event> height) {
    String xTitle = byArrival ? "arrival since the start" : "record, in file order";
    TimePlot plot = new TimePlot(title, xTitle, byArrival, yTitle);
    plot.dots("records", RECORDS, points(timeline.events(), height));
    return plot;
  }

  void markLate(TimePlot plot, String name, ToDoubleFunction<Event> height) {
    plot.crosses(name, MARKED, points(timeline.lost(), height));
  }

  List<TimePlot.Point> watermarks(ToDoubleFunction<Event> height) {
    return points(timeline.watermarks(), height);
  }

  /** Other watermarks, one for each of the timeline's own. */
  List<TimePlot.Point> watermarks(IntToLongFunction other, ToDoubleFunction<Event> height) {
    List<Event> own = timeline.watermarks();
    return points(
        IntStream.range(0, own.size())
            .mapToObj(i -> new Event(own.get(i).at(), other.applyAsLong(i)))
            .toList(),
        height);
  }

  private List<TimePlot.Point> points(List<Event> events, ToDoubleFunction<Event> height) {
    return events.stream()
        .filter(event -> event.time() != NO_TIME)
        .map(event -> new TimePlot.Point(x(event.at()), height.applyAsDouble(event)))
        .toList();
  }

  private double x(Moment at) {
    double firstArrival = (double) timeline.events().get(0).at().clock();
    return byArrival ? (double) at.clock() - firstArrival : (double) at.record();
  }
}
