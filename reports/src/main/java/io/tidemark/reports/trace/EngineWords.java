package io.tidemark.reports.trace;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.core.WatermarkConfig;
import io.tidemark.core.text.Durations;
import io.tidemark.core.text.Text;
import io.tidemark.simulator.Outcome;
import io.tidemark.simulator.Outcome.Wait;
import io.tidemark.simulator.Outcome.WindowCounts;
import io.tidemark.simulator.engine.Engine;
import io.tidemark.simulator.engine.Engine.Feature;
import io.tidemark.simulator.engine.Job;
import io.tidemark.simulator.window.FixedWindows;
import io.tidemark.simulator.window.SessionWindows;
import io.tidemark.simulator.window.Windows;
import io.tidemark.traces.Trace;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** An engine's settings and figures as sentences. */
final class EngineWords {
  private EngineWords() {}

  static String job(Job job) {
    Windows windows = job.windows();
    return job.engine().title() + (windows == null ? "" : " with " + windows(windows));
  }

  static String windows(Windows windows) {
    if (windows instanceof SessionWindows sessions) {
      return "sessions with a gap of " + Durations.exact(sessions.gapMillis());
    }
    FixedWindows fixed = (FixedWindows) windows;
    return (fixed.hop() ? "hopping" : "tumbling")
        + " windows of "
        + Durations.exact(fixed.sizeMillis())
        + (fixed.hop() ? " every " + Durations.exact(fixed.slideMillis()) : "")
        + (fixed.offsetMillis() == 0 ? "" : ", offset by " + Durations.exact(fixed.offsetMillis()));
  }

  /** Everything but the windows that the prediction relies on, under the engine's own names. */
  static String settings(Job job) {
    Engine engine = job.engine();
    String bound = Durations.exact(job.boundMillis());
    long interval = job.emitIntervalMillis();
    String often = interval == 0 ? " after each record" : " every " + Durations.exact(interval);
    String timing =
        switch (engine) {
          case TIDEMARK -> manager(job.config());
          case FLINK -> "out-of-orderness " + bound + ", a watermark" + often;
          case SPARK -> "watermark delay " + bound + ", a trigger" + often;
          case KAFKA_STREAMS -> "grace " + bound;
        };
    long allowed = job.allowedLatenessMillis();
    long idle = job.idleTimeoutMillis();
    String idleness = idle == 0 ? ", no idleness" : ", idle after " + Durations.exact(idle);
    return timing
        + (allowed == 0 ? "" : ", allowed lateness " + Durations.exact(allowed))
        + (engine.has(Feature.IDLE_TIMEOUT) ? idleness : "");
  }

  static String manager(WatermarkConfig config) {
    return "maxLateness "
        + Durations.exact(config.maxLatenessUnits())
        + ", minAdvance "
        + Durations.exact(config.minAdvanceUnits())
        + config
            .maxFutureSkew()
            .map(skew -> ", maxFutureSkew " + Durations.exact(skew.toMillis()))
            .orElse("");
  }

  static Optional<String> clockStandIn(Trace trace) {
    return trace.hasArrivals()
        ? Optional.empty()
        : Optional.of(
            "Without --arrival-column the greatest event time stands in for the clock, so delays"
                + " leave out the time that records took to arrive, and include the lead of any"
                + " sender whose times are ahead.");
  }

  static Optional<String> standstill(Trace trace, List<Outcome> outcomes) {
    List<Outcome> stopped =
        outcomes.stream().filter(outcome -> outcome.standstill().isPresent()).toList();
    if (stopped.isEmpty()) {
      return Optional.empty();
    }
    Outcome.Standstill run = stopped.get(0).standstill().orElseThrow();
    return Optional.of(
        "The clock stands still for %s after line %s, whose %s time is ahead of theirs. No timer fires meanwhile, so a real job on %s may lose more than these figures say. %s"
            .formatted(
                Text.count(run.records(), "record"),
                run.line(),
                trace.hasArrivals() ? "arrival" : "event",
                Text.list(stopped.stream().map(o -> o.job().engine().title()).toList()),
                trace.hasArrivals()
                    ? "Mend that line."
                    : stopped.get(0).job().emitIntervalMillis() > 0
                        ? "Name an --arrival-column, or try --emit-interval 0."
                        : "Name an --arrival-column."));
  }

  /** What is lost, how long results wait, and what is still open. */
  static List<String> answer(Outcome outcome, Trace trace) {
    long records = trace.size();
    List<String> lines = new ArrayList<>();
    lines.add(
        "%s drops %s of %s."
                .formatted(
                    outcome.job().engine().title(),
                    Text.part(outcome.dropped(), records),
                    Text.count(records, "record"))
            + (outcome.partlyDropped() == 0
                ? ""
                : " Missing from only some of their windows: "
                    + Text.part(outcome.partlyDropped(), records)
                    + "."));
    outcome.windows().map(counts -> delay(counts, outcome.job())).ifPresent(lines::add);
    outcome.windows().map(counts -> stillOpen(counts, trace)).ifPresent(lines::add);
    return lines;
  }

  /** The engines' losses in one line. */
  static String compared(List<Outcome> outcomes, long records) {
    List<String> each =
        outcomes.stream()
            .map(o -> o.job().engine().title() + " " + Text.part(o.dropped(), records))
            .toList();
    return "Dropped, of " + Text.count(records, "record") + ": " + Text.list(each) + ".";
  }

  static String stillOpen(WindowCounts counts, Trace trace) {
    if (counts.waiting().isEmpty()) {
      return "No window is open at the end.";
    }
    Wait first = counts.waiting().get(0);
    return "Still open at the end: %s with %s. The first ends at %s and waits for %s."
        .formatted(
            Text.count(counts.open(), "window"),
            Text.count(counts.recordsWaiting(), "record"),
            Text.instant(first.window().end()),
            awaited(first, trace));
  }

  static String awaited(Wait wait, Trace trace) {
    if (wait.reached() >= wait.needs()) {
      return "the next tick of the clock";
    }
    boolean named = wait.partition() >= 0 && !trace.partitionNames().isEmpty();
    String who =
        named
            ? "partition " + Text.quoteWhole(trace.partitionNames().get(wait.partition()))
            : "event time";
    return who
        + " to reach "
        + Text.instant(wait.needs())
        + (wait.reached() == NO_TIME
            ? "; it has sent no time"
            : "; it is "
                + Durations.rough((double) wait.needs() - (double) wait.reached())
                + " short");
  }

  private static String delay(WindowCounts counts, Job job) {
    List<Long> delays = counts.delayPercentiles();
    if (delays.isEmpty()) {
      return "No window closed, so there is no final result yet.";
    }
    return "%s wait %s after their window's end at the median, and %s at p99 (%s closed)."
            .formatted(
                job.allowedLatenessMillis() == 0 ? "Results" : "Final results",
                Durations.rough((double) delays.get(50)),
                Durations.rough((double) delays.get(99)),
                Text.count(counts.closed(), "window"))
        + (delays.get(50) < 0 ? " That is before the end: event times are ahead of arrival." : "");
  }
}
