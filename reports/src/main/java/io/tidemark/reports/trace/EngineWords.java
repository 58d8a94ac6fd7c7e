package io.tidemark.reports.trace;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.core.WatermarkConfig;
import io.tidemark.core.text.Durations;
import io.tidemark.core.text.Text;
import io.tidemark.simulator.CatchUp;
import io.tidemark.simulator.Outcome;
import io.tidemark.simulator.Outcome.Wait;
import io.tidemark.simulator.Outcome.WindowCounts;
import io.tidemark.simulator.Prediction;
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
    return job.engine().title() + (job.drops() ? " with " + operator(job) : "");
  }

  static String operator(Job job) {
    Windows windows = job.windows();
    if (windows == null) {
      return job.engine() == Engine.FLINK ? "an interval or temporal join" : "deduplication";
    }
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
          case SPARK ->
              "watermark delay "
                  + bound
                  + (job.deployment().scheduled() ? ", a run" : ", a trigger")
                  + often;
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
    String guard =
        config
            .maxFutureSkew()
            .map(skew -> ", maxFutureSkew " + Durations.exact(skew.toMillis()))
            .orElse("");
    return "maxLateness %s, minAdvance %s%s"
        .formatted(
            Durations.exact(config.maxLatenessUnits()),
            Durations.exact(config.minAdvanceUnits()),
            guard);
  }

  /** What was unknown, and taken to be as bad as it can be. */
  static Optional<String> assumed(Trace trace, List<Prediction> predictions) {
    List<String> assumed = new ArrayList<>();
    if (!trace.hasArrivals()) {
      boolean ticks =
          predictions.stream().anyMatch(each -> each.live().job().emitIntervalMillis() > 0);
      assumed.add(
          ticks
              ? "event time for the clock, since there is no --arrival-column"
              : "a watermark after every record, and delays in event time, since there is no --arrival-column");
    }
    if (trace.offsets().presumedMarkers() > 0) {
      assumed.add(
          "that transactions, and not compaction, left the %s of one offset"
              .formatted(Text.count(trace.offsets().presumedMarkers(), "gap")));
    }
    for (Prediction each : predictions) {
      if (each.choseTasks()) {
        String tasks = Text.count(each.live().job().deployment().sourceTasks(), "source task");
        assumed.add(tasks + " in Flink, the worse of 1 and " + trace.partitions());
      }
    }
    return assumed.isEmpty()
        ? Optional.empty()
        : Optional.of("Assumed: " + String.join("; ", assumed) + ".");
  }

  /** What is lost, how long results wait, and what is still open. */
  static List<String> answer(Prediction prediction, Trace trace) {
    Outcome live = prediction.live();
    CatchUp catchUp = prediction.catchUp();
    long records = trace.timed();
    List<String> lines = new ArrayList<>();
    lines.add(
        "Of %s, %s drops %s live, and %s catching up after a restart."
            .formatted(
                Text.count(records, "timed record"),
                live.job().engine().title(),
                Text.part(live.dropped(), records),
                upTo(catchUp.dropped(), records)));
    if (live.partlyDropped() + catchUp.partlyDropped() > 0) {
      lines.add(
          "Missing from only some of their windows: %s live, and %s catching up."
              .formatted(
                  Text.part(live.partlyDropped(), records),
                  upTo(catchUp.partlyDropped(), records)));
    }
    if (CatchUp.idlesInABacklog(live.job())
        && catchUp.lost() > 2 * live.lost()
        && trace.partitions() > 1) {
      lines.add(
          "Flink's idleness takes a partition that waits its turn in a backlog for silent. The DataStream snippet of advise does not.");
    }
    live.windows().ifPresent(counts -> lines.add(delay(counts, live.job())));
    if (!live.job().hasStuckTask(trace.partitions())) {
      live.windows().ifPresent(counts -> lines.add(stillOpen(counts, trace)));
    }
    return lines;
  }

  /** An estimate from above. */
  static String upTo(long lost, long records) {
    return lost == 0 ? "none" : "up to " + Text.part(lost, records);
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
    String gap = Durations.rough((double) wait.needs() - (double) wait.reached());
    String state = wait.reached() == NO_TIME ? "has sent no time" : "is " + gap + " short";
    return who + " to reach " + Text.instant(wait.needs()) + "; it " + state;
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
