package io.tidemark.enginetests;

import io.tidemark.advisor.cause.Guard;
import io.tidemark.advisor.snippet.AdvisedJob;
import io.tidemark.advisor.snippet.Snippets;
import io.tidemark.simulator.engine.Engine;
import io.tidemark.simulator.engine.Job;
import io.tidemark.simulator.window.FixedWindows;
import io.tidemark.simulator.window.SessionWindows;
import io.tidemark.traces.column.TraceColumns;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/**
 * Gives a trace's untimed records wrong times, and a snippet every kind of guard. The job must then
 * lose what was predicted for the trace as it was. No one trace makes advise choose all kinds.
 */
final class WrongClocks {
  private static final String SENDER = "it's \"x\" \\ */ ${env:HOME}";
  private static final long HOUR = Duration.ofHours(1).toMillis();
  private static final long YEAR_2038 = Integer.MAX_VALUE * 1000L;

  private WrongClocks() {}

  static Trace in(Trace trace) {
    Trace wrong = new Trace();
    int kind = 0;
    for (TraceEvent event : trace.events()) {
      long arrival = event.arrival();
      long[] times = {arrival + HOUR / 2, arrival + HOUR + 1, YEAR_2038, 200_000_000_000L};
      boolean fromSender = !event.isTimed() && kind % times.length == 0;
      long time = event.isTimed() ? event.time() : times[kind++ % times.length];
      wrong.add(time, arrival, event.partition(), fromSender ? SENDER : event.key());
    }
    return wrong;
  }

  static String snippet(AdviceTrial trial, TraceColumns columns, PastedJob pasted, long bound) {
    long start = trial.trace().firstClock();
    List<Guard> guards =
        List.of(
            new Guard.Ahead(HOUR),
            new Guard.Behind(100 * 24 * HOUR + 1),
            new Guard.Before(start - HOUR),
            new Guard.After(start + 48 * HOUR),
            new Guard.Sender(Objects.requireNonNull(columns.key()), List.of("other", SENDER)));
    List<String> partitions =
        Arrays.stream(trial.trace().partitions()).mapToObj(Integer::toString).toList();
    return Snippets.of(
            new AdvisedJob(
                settings(pasted.engine(), trial.job()).withBoundMillis(bound),
                columns,
                partitions,
                List.of(partitions.size()),
                guards))
        .stream()
        .filter(snippet -> snippet.key().equals(pasted.key()))
        .findAny()
        .orElseThrow()
        .text();
  }

  private static Job settings(String engine, Setup job) {
    WindowShape shape = job.windows();
    return Job.of(
            Engine.labelled(engine).orElseThrow(),
            shape.kind() == WindowShape.Kind.SESSION
                ? new SessionWindows(shape.size())
                : new FixedWindows(shape.size(), shape.slide(), shape.offset()))
        .withAllowedLatenessMillis(job.allowedLateness())
        .withIdleTimeoutMillis(job.idleTimeout())
        .withEmitIntervalMillis(job.emitInterval().orElse(0));
  }
}
