package io.tidemark.reports.trace;

import io.tidemark.core.text.Text;
import io.tidemark.reports.chart.Figure;
import io.tidemark.reports.chart.SeriesStyle;
import io.tidemark.reports.chart.SeriesStyles;
import io.tidemark.simulator.Timeline;
import io.tidemark.simulator.Timeline.Event;
import io.tidemark.simulator.Timeline.Moment;
import io.tidemark.simulator.fidelity.Fidelity;
import io.tidemark.simulator.fidelity.StrategyFidelity;
import io.tidemark.traces.Trace;
import java.awt.Color;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/** Event time and the watermarks over arrival: as they are, and as distances behind the newest. */
final class TimelineCharts {
  private static final Color MERGED = new Color(0x666666);

  private final TimelineAxis axis;
  private final List<StrategyFidelity> strategies;
  private final List<List<Long>> watermarks;
  private final SeriesStyles styles;
  private final String mergedName;

  TimelineCharts(Trace trace, Timeline timeline, Fidelity fidelity) {
    axis = new TimelineAxis(timeline, trace.hasArrivals());
    strategies = fidelity.strategies();
    watermarks = fidelity.watermarks();
    styles = SeriesStyles.of(strategies.stream().map(StrategyFidelity::name).toList());
    mergedName = trace.partitionNames().isEmpty() ? "unbatched" : "merged";
  }

  List<Figure> figures() {
    List<Event> events = axis.timeline().events();
    if (events.isEmpty()) {
      return List.of();
    }
    long start = events.stream().mapToLong(Event::time).min().orElseThrow();
    return List.of(
        draw("Event time and watermarks", "event time", strategies, at -> (double) start)
            .figure(
                "timeline",
                "Event time counts from "
                    + Text.instant(start)
                    + ". Red crosses are late under per-record. The "
                    + mergedName
                    + " line follows the watermark after every record. Built-in strategies that"
                    + " agree throughout share a line."),
        draw(
                "Behind the newest event",
                "time minus the newest",
                List.of(),
                at -> (double) at.newest())
            .figure(
                "behind",
                "The same records, with the greatest event time so far as zero, which shows the"
                    + " disorder and how far the watermark trails."));
  }

  private TimePlot draw(
      String title, String yTitle, List<StrategyFidelity> shown, ToDoubleFunction<Moment> zero) {
    ToDoubleFunction<Event> height =
        event -> (double) event.time() - zero.applyAsDouble(event.at());
    TimePlot plot = axis.plot(title, yTitle, height);
    Map<List<TimePlot.Point>, List<String>> builtIn = new LinkedHashMap<>();
    Map<String, List<TimePlot.Point>> plugins = new LinkedHashMap<>();
    for (int s = 0; s < shown.size(); s++) {
      int index = s;
      String name = shown.get(s).name();
      List<TimePlot.Point> points = axis.watermarks(i -> watermarks.get(i).get(index), height);
      if (SeriesStyle.known(name).isPresent()) {
        builtIn.computeIfAbsent(points, k -> new ArrayList<>()).add(name);
      } else {
        plugins.put(name, points);
      }
    }
    // Ever thinner, so that a line stays visible around those that partly agree with it.
    int above = builtIn.size();
    for (Map.Entry<List<TimePlot.Point>, List<String>> line : builtIn.entrySet()) {
      above--;
      List<String> names = line.getValue();
      plot.steps(
          String.join(",\n", names),
          styles.get(names.get(0)).colour(),
          (plugins.isEmpty() ? 1.5f : 3f) + 3f * above / builtIn.size(),
          false,
          line.getKey());
    }
    int drawn = 0;
    for (Map.Entry<String, List<TimePlot.Point>> line : plugins.entrySet()) {
      double phase = (drawn++ + 0.5) / plugins.size();
      String name = line.getKey();
      plot.markedSteps(name, styles.get(name), 1.2f, phase, line.getValue());
    }
    plot.steps(mergedName, MERGED, 1.2f, true, axis.watermarks(height));
    axis.markLate(plot, "late", height);
    return plot;
  }
}
