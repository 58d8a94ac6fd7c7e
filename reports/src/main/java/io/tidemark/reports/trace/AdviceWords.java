package io.tidemark.reports.trace;

import io.tidemark.advisor.Advice;
import io.tidemark.advisor.Setting;
import io.tidemark.advisor.Setting.Choice;
import io.tidemark.advisor.Setting.IdleChoice;
import io.tidemark.advisor.Setting.Obstacle;
import io.tidemark.advisor.cause.WrongClocks;
import io.tidemark.core.text.Durations;
import io.tidemark.core.text.Text;
import io.tidemark.simulator.Outcome;
import io.tidemark.simulator.ResultDelay;
import io.tidemark.simulator.engine.Job;
import io.tidemark.traces.Trace;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** The answer of advise in sentences, the headline first. */
final class AdviceWords {
  private final Trace trace;
  private final Advice advice;
  private final Setting answer;
  private final Setting given;
  private final Job job;
  private final OptionalLong today;
  private final String target;
  private final List<String> lines = new ArrayList<>();

  AdviceWords(Trace trace, Advice advice, OptionalLong today) {
    this.trace = trace;
    this.advice = advice;
    this.today = today;
    answer = advice.answer();
    given = advice.asGiven().orElse(answer);
    job = answer.job();
    target = Text.percent(advice.target().share());
  }

  List<String> lines() {
    if (job.windows() == null) {
      forLateRecords();
    } else {
      forWindows();
    }
    return lines;
  }

  private void forLateRecords() {
    lines.add(headline(""));
    lines.add(
        "That is the least bound with at most %s late: %s. Without a time: %s."
            .formatted(target, loss(answer.advised()), Text.count(trace.untimed())));
    advice.setAside().map(this::unguarded).ifPresent(lines::add);
    today.ifPresent(
        bound ->
            lines.add(
                todays(bound)
                    + " makes "
                    + Text.part(answer.at(bound).orElseThrow().lost(), trace.size())
                    + " late."));
    if (job.boundMillis() > 0) {
      lines.add(
          "A late record is lost only if its window has closed. Add --engine and --window for the bound that a windowed job needs.");
    }
  }

  private void forWindows() {
    if (job.emitIntervalMillis() != given.job().emitIntervalMillis()) {
      lines.add(
          "The trace's clock stands still%s, and with it the ticks that would show a real job's loss. This advice is therefore for a watermark after every record. If that time is wrong, mend it and ask again."
              .formatted(
                  given
                      .outcome()
                      .flatMap(Outcome::standstill)
                      .map(
                          run ->
                              " after line " + run.line() + ", because the rows after it are older")
                      .orElse("")));
    }
    boolean addsTimeout = job.idleTimeoutMillis() != given.job().idleTimeoutMillis();
    if (answer.obstacle().isPresent()) {
      lines.add(explain(answer.obstacle().get()));
    } else {
      lines.add(
          headline(
              addsTimeout
                  ? ", and the idle timeout to " + Durations.exact(job.idleTimeoutMillis())
                  : ""));
      lines.add(
          "That is the least bound at which %s loses at most %s: %s."
              .formatted(EngineWords.job(job), target, loss(answer.advised())));
      lines.add(delay());
    }
    answer.idleTimeouts().stream()
        .filter(idle -> addsTimeout || idle.best())
        .findFirst()
        .ifPresent(idle -> lines.add(addsTimeout ? stall(idle) : weigh(idle)));
    advice.setAside().map(this::unguarded).ifPresent(lines::add);
    today.ifPresent(bound -> lines.add(todays(bound) + " " + costOf(bound)));
    EngineWords.clockStandIn(trace).ifPresent(lines::add);
  }

  private String headline(String more) {
    String setting =
        switch (job.engine()) {
          case TIDEMARK -> "maxLateness";
          case FLINK -> "Flink's out-of-orderness";
          case SPARK -> "Spark's watermark delay";
          case KAFKA_STREAMS -> "the grace of Kafka Streams";
        };
    return advice
            .setAside()
            .map(wrong -> "Set aside " + wrong.describeGuards() + ", and set ")
            .orElse("Set ")
        + "%s to %s%s.".formatted(setting, Durations.both(job.boundMillis()), more);
  }

  private String explain(Obstacle obstacle) {
    String bound = Durations.both(job.boundMillis());
    return switch (obstacle) {
      case BEFORE_THE_EPOCH ->
          "No setting meets the target of %s. At any bound %s loses %s, since it keeps no window from before 1970. Shift or mend those times."
              .formatted(target, job.engine().title(), loss(answer.advised()));
      case TOO_MANY_SESSIONS ->
          "No setting that can be simulated meets the target of %s. A bound of %s loses %s, and holds about a million sessions open, which is the limit. Allow a greater share, or take fewer keys."
              .formatted(target, bound, loss(answer.advised()));
      case NO_WINDOW_CLOSES ->
          "No setting meets the target of %s and gives results. It takes a bound of %s, at which no window of this trace closes. Mend the cause of the disorder, or record for longer."
              .formatted(target, bound);
    };
  }

  private String delay() {
    Optional<ResultDelay> delay = answer.advised().delay();
    if (delay.isEmpty()) {
      return answer.outcome().flatMap(Outcome::windows).isPresent()
          ? "No window closes within the trace, which is why none loses a record."
          : "More windows are open at once than can be counted, so the delay is not known.";
    }
    return "After their window's end, results wait "
        + waits(delay.get())
        + "."
        + answer
            .at(0)
            .filter(none -> job.boundMillis() > 0 && none.delay().isPresent())
            .map(
                none ->
                    " With a bound of 0 the median is %s, and %s are lost."
                        .formatted(
                            Durations.rough((double) none.delay().orElseThrow().p50Millis()),
                            Text.share(none.lost(), trace.size())))
            .orElse("");
  }

  /** Why a timeout is advised that was not asked for. */
  private String stall(IdleChoice none) {
    return "Without the timeout a silent partition holds the results back, and "
        + (none.windowsClosed() == 0
            ? "no window closes."
            : answer.sampled()
                ? "fewer windows close."
                : "the trace closes only " + Text.count(none.windowsClosed(), "window") + ".");
  }

  private String weigh(IdleChoice best) {
    long timeout = best.idleTimeoutMillis();
    Choice choice = best.meeting().orElse(null);
    if (timeout == job.idleTimeoutMillis() || choice == null || choice.delay().isEmpty()) {
      return "A partition falls silent, but no "
          + (job.idleTimeoutMillis() == 0 ? "" : "other ")
          + "idle timeout that was tried brings results clearly sooner within the target.";
    }
    return "A partition falls silent. With %s and a bound of %s the target is met too, and results wait %s. %s for those settings."
        .formatted(
            timeout == 0 ? "no idle timeout" : "an idle timeout of " + Durations.exact(timeout),
            Durations.both(choice.maxLatenessMillis()),
            waits(choice.delay().get()),
            timeout == 0
                ? "Leave out --idle-timeout"
                : "Run again with --idle-timeout " + Durations.compact(timeout));
  }

  private String unguarded(WrongClocks wrong) {
    String withThem =
        given.clockStands() && !answer.clockStands()
            ? "the trace's clock stands still, which hides what they would cost a real job"
            : given.isWithinShare()
                ? "the bound would have to be "
                    + Durations.rough((double) given.job().boundMillis())
                : "no bound meets the target";
    return "That sets aside %s, which these figures count as having no time and not as lost. With them %s."
        .formatted(Text.part(wrong.count(), trace.size()), withThem);
  }

  private String todays(long bound) {
    return (advice.asGiven().isPresent() ? "With the rest of this advice, today's " : "Today's ")
        + Durations.both(bound);
  }

  private String costOf(long bound) {
    return answer
        .at(bound)
        .map(
            other ->
                "loses "
                    + loss(other)
                    + other.delay().map(d -> ", and results wait " + waits(d)).orElse("")
                    + ".")
        .orElse("holds more sessions open than can be simulated.");
  }

  private String loss(Choice choice) {
    return Text.part(choice.lost(), trace.size()) + " of " + Text.count(trace.size(), "record");
  }

  private static String waits(ResultDelay delay) {
    return "%s at the median and %s at p99"
        .formatted(
            Durations.rough((double) delay.p50Millis()),
            Durations.rough((double) delay.p99Millis()));
  }
}
