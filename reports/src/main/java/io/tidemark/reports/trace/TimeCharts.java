package io.tidemark.reports.trace;

import io.tidemark.core.text.Text;
import io.tidemark.reports.chart.ChartStyle;
import io.tidemark.reports.chart.Figure;
import io.tidemark.reports.chart.LinePlot;
import io.tidemark.reports.chart.LinePlot.Point;
import io.tidemark.reports.chart.Scale;
import io.tidemark.reports.chart.SeriesStyle;
import io.tidemark.simulator.Outcome;
import io.tidemark.simulator.Timeline;
import io.tidemark.simulator.Timeline.Event;
import io.tidemark.simulator.engine.Engine;
import io.tidemark.simulator.fidelity.Fidelity;
import io.tidemark.simulator.fidelity.StrategyFidelity;
import io.tidemark.traces.Trace;
import java.awt.Color;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;

/** The charts of a replay: watermarks over time, and how long results wait. */
final class TimeCharts {
  private static final Color MERGED = new Color(0x666666);

  private TimeCharts() {}

  /** Event time and the watermarks: as they are, and as distances behind the newest. */
  static List<Figure> strategies(Trace trace, Timeline timeline, Fidelity fidelity) {
    if (timeline.events().isEmpty()) {
      return List.of();
    }
    long start = timeline.events().stream().mapToLong(Event::time).min().orElseThrow();
    String merged = trace.partitionNames().isEmpty() ? "unbatched" : "merged";
    TimePlot plain =
        new TimePlot(
            trace,
            timeline,
            "Event time and watermarks",
            "event time",
            event -> (double) event.time() - (double) start);
    addStrategies(plain, timeline.watermarks(), fidelity);
    plain.steps(merged, MERGED, 1.2f, true, timeline.watermarks());
    TimePlot behind =
        new TimePlot(
            trace,
            timeline,
            "Behind the newest event",
            "time minus the newest",
            event -> (double) event.time() - (double) event.at().newest());
    behind.steps(merged, MERGED, 1.2f, true, timeline.watermarks());
    String caption =
        "Event time counts from %s. Red crosses are late under per-record. The %s line follows the watermark after every record. Built-in strategies that agree throughout share a line."
            .formatted(Text.instant(start), merged);
    return List.of(
        plain.figure("timeline", "late", caption),
        behind.figure(
            "behind",
            "late",
            "The same records, with the greatest event time so far as zero, which shows the disorder and how far the watermark trails."));
  }

  private static void addStrategies(TimePlot plot, List<Event> moments, Fidelity fidelity) {
    List<String> names = fidelity.strategies().stream().map(StrategyFidelity::name).toList();
    Function<String, SeriesStyle> styles = SeriesStyle.among(names);
    Map<List<Event>, List<String>> builtIn = new LinkedHashMap<>();
    Map<String, List<Event>> plugins = new LinkedHashMap<>();
    for (String name : names) {
      int index = names.indexOf(name);
      List<Event> line =
          IntStream.range(0, moments.size())
              .mapToObj(
                  i -> new Event(moments.get(i).at(), fidelity.watermarks().get(i).get(index)))
              .toList();
      if (SeriesStyle.known(name).isPresent()) {
        builtIn.computeIfAbsent(line, none -> new ArrayList<>()).add(name);
      } else {
        plugins.put(name, line);
      }
    }
    // Ever thinner, so that a line stays visible around those that partly agree with it.
    int above = builtIn.size();
    for (var line : builtIn.entrySet()) {
      float width = (plugins.isEmpty() ? 1.5f : 3f) + 3f * --above / builtIn.size();
      Color colour = styles.apply(line.getValue().get(0)).colour();
      plot.steps(String.join(",\n", line.getValue()), colour, width, false, line.getKey());
    }
    int drawn = 0;
    for (var line : plugins.entrySet()) {
      double phase = (drawn++ + 0.5) / plugins.size();
      plot.markedSteps(line.getKey(), styles.apply(line.getKey()), phase, line.getValue());
    }
  }

  /** An engine's lag over time, with its drops. */
  static Optional<Figure> lag(Outcome outcome, Trace trace) {
    if (outcome.timeline().events().isEmpty()) {
      return Optional.empty();
    }
    Engine engine = outcome.job().engine();
    TimePlot plot =
        new TimePlot(
            trace,
            outcome.timeline(),
            engine.title() + ": the watermark's lag, and the drops",
            trace.hasArrivals() ? "behind the clock" : "behind the newest event",
            event -> (double) event.at().clock() - (double) event.time());
    Color colour = SeriesStyle.of(engine.label()).colour();
    plot.steps("watermark", colour, 1.8f, false, outcome.timeline().watermarks());
    String caption =
        outcome.job().windows() == null
            ? "Red crosses are dropped records, which came further behind than the watermark."
            : "Red crosses are records that missed a window. A record above the line is late, and is still kept if its window is open.";
    if (engine == Engine.KAFKA_STREAMS) {
      caption +=
          " The line is the slowest partition's stream time minus the grace, so a faster partition can drop records below it.";
    }
    String lost = outcome.partlyDropped() == 0 ? "dropped" : "missed a window";
    return Optional.of(plot.figure("lag-" + engine.label(), lost, caption));
  }

  static Optional<Figure> delay(List<Outcome> outcomes) {
    Scale delay = new Scale("delay, s", false, millis -> ChartStyle.tick(millis / 1000));
    LinePlot plot =
        new LinePlot("How long results wait", Scale.linear("share of closed windows, %"), delay);
    for (Outcome outcome : outcomes) {
      // Few enough points to be marked, so that lines that coincide each show.
      List<Point> points = new ArrayList<>();
      for (int percent = 0; percent <= 100; percent += percent < 95 ? 5 : 1) {
        points.add(
            new Point(
                percent, outcome.delayMillis(percent).map(Long::doubleValue).orElse(Double.NaN)));
      }
      plot.add(outcome.job().engine().label(), points);
    }
    return plot.figure(
        "delay",
        "That share of the windows closed within this delay after their end. The median is halfway across. Windows that are still open are left out.");
  }
}
