package io.tidemark.reports.trace;

import io.tidemark.reports.chart.Figure;
import io.tidemark.reports.chart.SeriesStyle;
import io.tidemark.simulator.Outcome;
import io.tidemark.simulator.Timeline.Event;
import io.tidemark.simulator.engine.Engine;
import io.tidemark.traces.Trace;
import java.awt.Color;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Each engine's lag over time with its drops, and the delay of all engines' results. */
final class EngineCharts {
  private EngineCharts() {}

  static Optional<Figure> lag(Outcome outcome, Trace trace) {
    if (outcome.timeline().events().isEmpty()) {
      return Optional.empty();
    }
    Engine engine = outcome.job().engine();
    TimelineAxis axis = new TimelineAxis(outcome.timeline(), trace.hasArrivals());
    TimePlot plot =
        axis.plot(
            engine.title() + ": the watermark's lag, and the drops",
            trace.hasArrivals() ? "behind the clock" : "behind the newest event",
            EngineCharts::behindClock);
    plot.steps(
        "watermark", colour(engine), 1.8f, false, axis.watermarks(EngineCharts::behindClock));
    axis.markLate(
        plot,
        outcome.partlyDropped() == 0 ? "dropped" : "missed a window",
        EngineCharts::behindClock);
    return Optional.of(
        plot.figure(
            "lag-" + engine.label(),
            outcome.job().windows() == null
                ? "Red crosses are dropped records, which came further behind than the watermark."
                : "Red crosses are records that missed a window. A record above the line is late, and is"
                    + " still kept if its window is open."
                    + (engine == Engine.KAFKA_STREAMS
                        ? " The line is the slowest partition's stream time minus the grace, so a"
                            + " faster partition can drop records below it."
                        : "")));
  }

  static Optional<Figure> delay(List<Outcome> outcomes) {
    List<Outcome> closing =
        outcomes.stream().filter(outcome -> outcome.delayMillis(0).isPresent()).toList();
    if (closing.isEmpty()) {
      return Optional.empty();
    }
    TimePlot plot =
        new TimePlot("How long results wait", "share of closed windows, %", false, "delay");
    // Ever thinner, so that a line stays visible around those that agree with it.
    float width = 1.8f + 1.2f * (closing.size() - 1);
    for (Outcome outcome : closing) {
      Engine engine = outcome.job().engine();
      List<TimePlot.Point> points =
          IntStream.rangeClosed(0, 100)
              .mapToObj(p -> new TimePlot.Point(p, (double) outcome.delayMillis(p).orElseThrow()))
              .toList();
      plot.steps(engine.label(), colour(engine), width, false, points);
      width -= 1.2f;
    }
    return Optional.of(
        plot.figure(
            "delay",
            "That share of the windows closed within this delay after their end. The median is"
                + " halfway across. Windows that are still open are left out."));
  }

  private static double behindClock(Event event) {
    return (double) event.at().clock() - (double) event.time();
  }

  private static Color colour(Engine engine) {
    return SeriesStyle.of(engine.label()).colour();
  }
}
