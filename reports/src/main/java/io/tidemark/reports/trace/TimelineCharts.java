package io.tidemark.reports.trace;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.reports.chart.Figure;
import io.tidemark.reports.chart.SeriesStyle;
import io.tidemark.workloads.replay.ReplayOutcome;
import io.tidemark.workloads.replay.StrategyFidelity;
import io.tidemark.workloads.replay.Timeline;
import io.tidemark.workloads.replay.Timeline.Event;
import io.tidemark.workloads.replay.Timeline.Moment;
import java.awt.Color;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/** Event time and the watermarks over arrival: as they are, and as distances behind the newest. */
final class TimelineCharts {
  private static final Color RECORDS = new Color(0xB0B8C2);
  private static final Color LATE = new Color(0xC00000);
  private static final Color MERGED = new Color(0x666666);

  private final Timeline timeline;
  private final List<StrategyFidelity> strategies;
  private final String mergedName;
  private final boolean byArrival;

  TimelineCharts(TraceSource source, ReplayOutcome outcome) {
    timeline = outcome.timeline();
    strategies = outcome.fidelity().strategies();
    mergedName = source.partitionNames().isEmpty() ? "unbatched" : "merged";
    byArrival = source.hasArrivals();
  }

  List<Figure> figures() {
    if (timeline.events().isEmpty()) {
      return List.of();
    }
    long start = timeline.events().stream().mapToLong(Event::time).min().orElseThrow();
    return List.of(
        draw("Event time and watermarks", "event time", strategies, at -> (double) start)
            .figure(
                "timeline",
                "Event time counts from "
                    + Spans.instant(start)
                    + ". Red crosses are late under per-record. The "
                    + mergedName
                    + " line follows the watermark after every record. Strategies that agree"
                    + " throughout share a line."),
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
    String xTitle = byArrival ? "arrival since the start" : "record, in file order";
    TimePlot plot = new TimePlot(title, xTitle, byArrival, yTitle);
    plot.dots("records", RECORDS, points(timeline.events().stream(), zero));
    Map<List<TimePlot.Point>, List<String>> lines = new LinkedHashMap<>();
    for (int s = 0; s < shown.size(); s++) {
      int index = s;
      lines
          .computeIfAbsent(
              marks(mark -> mark.strategies().get(index), zero), k -> new ArrayList<>())
          .add(shown.get(s).name());
    }
    // Ever thinner, so that a line stays visible around those that partly agree with it.
    int above = lines.size();
    for (Map.Entry<List<TimePlot.Point>, List<String>> line : lines.entrySet()) {
      above--;
      List<String> names = line.getValue();
      plot.steps(
          String.join(",\n", names),
          SeriesStyle.of(names.get(0)).colour(),
          1.5f + 3f * above / lines.size(),
          false,
          line.getKey());
    }
    plot.steps(mergedName, MERGED, 1.2f, true, marks(Timeline.Watermarks::merged, zero));
    plot.crosses("late", LATE, points(timeline.late().stream(), zero));
    return plot;
  }

  private List<TimePlot.Point> marks(
      ToLongFunction<Timeline.Watermarks> which, ToDoubleFunction<Moment> zero) {
    return points(
        timeline.watermarks().stream().map(mark -> new Event(mark.at(), which.applyAsLong(mark))),
        zero);
  }

  private List<TimePlot.Point> points(Stream<Event> events, ToDoubleFunction<Moment> zero) {
    double firstArrival = (double) timeline.events().get(0).at().clock();
    List<TimePlot.Point> points = new ArrayList<>();
    for (Event event : events.filter(event -> event.time() != NO_TIME).toList()) {
      Moment at = event.at();
      double x = byArrival ? (double) at.clock() - firstArrival : (double) at.record();
      points.add(new TimePlot.Point(x, (double) event.time() - zero.applyAsDouble(at)));
    }
    return points;
  }
}
