package io.tidemark.reports.trace;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.reports.table.Text;
import io.tidemark.workloads.engine.Engine;
import io.tidemark.workloads.engine.Engine.Feature;
import io.tidemark.workloads.engine.EngineSettings;
import io.tidemark.workloads.replay.EngineOutcome;
import io.tidemark.workloads.replay.EngineOutcome.Wait;
import io.tidemark.workloads.replay.EngineOutcome.WindowCounts;
import io.tidemark.workloads.window.FixedWindows;
import io.tidemark.workloads.window.SessionWindows;
import io.tidemark.workloads.window.Windows;
import java.util.ArrayList;
import java.util.List;

/** An engine's settings and figures as sentences. */
final class EngineWords {
  private EngineWords() {}

  static String job(EngineSettings job) {
    Windows windows = job.windows();
    return job.engine().title() + (windows == null ? "" : " with " + windows(windows));
  }

  static String windows(Windows windows) {
    if (windows instanceof SessionWindows sessions) {
      return "sessions with a gap of " + Spans.exact(sessions.gapMillis());
    }
    FixedWindows fixed = (FixedWindows) windows;
    return (fixed.hop() ? "hopping" : "tumbling")
        + " windows of "
        + Spans.exact(fixed.sizeMillis())
        + (fixed.hop() ? " every " + Spans.exact(fixed.slideMillis()) : "")
        + (fixed.offsetMillis() == 0 ? "" : ", offset by " + Spans.exact(fixed.offsetMillis()));
  }

  /** Everything but the windows that the prediction relies on, under the engine's own names. */
  static String settings(EngineSettings settings, ReplaySettings replay) {
    Engine engine = settings.engine();
    String bound = Spans.exact(replay.config().maxLateness().toMillis());
    long interval = settings.emitIntervalMillis();
    String often = interval == 0 ? " after each record" : " every " + Spans.exact(interval);
    String timing =
        switch (engine) {
          case TIDEMARK -> replay.describeManager();
          case FLINK -> "out-of-orderness " + bound + ", a watermark" + often;
          case SPARK -> "watermark delay " + bound + ", a trigger" + often;
          case KAFKA_STREAMS -> "grace " + bound;
        };
    long allowed = settings.allowedLatenessMillis();
    long idle = settings.idleTimeoutMillis();
    String idleness = idle == 0 ? ", no idleness" : ", idle after " + Spans.exact(idle);
    return timing
        + (allowed == 0 ? "" : ", allowed lateness " + Spans.exact(allowed))
        + (engine.has(Feature.IDLE_TIMEOUT) ? idleness : "");
  }

  /** What is lost, how long results wait, and what is still open. */
  static List<String> answer(EngineOutcome outcome, TraceSource source, long records) {
    List<String> lines = new ArrayList<>();
    lines.add(
        "%s drops %s of %s."
                .formatted(
                    outcome.settings().engine().title(),
                    Spans.part(outcome.dropped(), records),
                    Text.count(records, "record"))
            + (outcome.partlyDropped() == 0
                ? ""
                : " Missing from only some of their windows: "
                    + Spans.part(outcome.partlyDropped(), records)
                    + "."));
    outcome.windows().map(counts -> delay(counts, outcome.settings())).ifPresent(lines::add);
    outcome.windows().map(counts -> stillOpen(counts, source)).ifPresent(lines::add);
    return lines;
  }

  /** The engines' losses in one line. */
  static String compared(List<EngineOutcome> outcomes, long records) {
    List<String> each =
        outcomes.stream()
            .map(o -> o.settings().engine().title() + " " + Spans.part(o.dropped(), records))
            .toList();
    return "Dropped, of " + Text.count(records, "record") + ": " + Text.list(each) + ".";
  }

  static String stillOpen(WindowCounts counts, TraceSource source) {
    if (counts.waiting().isEmpty()) {
      return "No window is open at the end.";
    }
    Wait first = counts.waiting().get(0);
    return "Still open at the end: %s with %s. The first ends at %s and waits for %s."
        .formatted(
            Text.count(counts.open(), "window"),
            Text.count(counts.recordsWaiting(), "record"),
            Spans.instant(first.window().end()),
            awaited(first, source));
  }

  static String awaited(Wait wait, TraceSource source) {
    if (wait.reached() >= wait.needs()) {
      return "the next tick of the clock";
    }
    boolean named = wait.partition() >= 0 && !source.partitionNames().isEmpty();
    String who =
        named ? "partition '" + source.partitionName(wait.partition()) + "'" : "event time";
    return who
        + " to reach "
        + Spans.instant(wait.needs())
        + (wait.reached() == NO_TIME
            ? "; it has sent no time"
            : "; it is " + Spans.rough((double) wait.needs() - (double) wait.reached()) + " short");
  }

  private static String delay(WindowCounts counts, EngineSettings settings) {
    List<Long> delays = counts.delayPercentiles();
    if (delays.isEmpty()) {
      return "No window closed, so there is no final result yet.";
    }
    return "%s wait %s after their window's end at the median, and %s at p99 (%s closed)."
            .formatted(
                settings.allowedLatenessMillis() == 0 ? "Results" : "Final results",
                Spans.rough((double) delays.get(50)),
                Spans.rough((double) delays.get(99)),
                Text.count(counts.closed(), "window"))
        + (delays.get(50) < 0 ? " That is before the end: event times are ahead of arrival." : "");
  }
}
