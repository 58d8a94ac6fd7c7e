package io.tidemark.reports.trace;

import io.tidemark.reports.table.Text;
import io.tidemark.workloads.advise.EngineAdvice;
import io.tidemark.workloads.advise.EngineAdvice.Choice;
import io.tidemark.workloads.advise.EngineAdvice.IdleChoice;
import io.tidemark.workloads.advise.EngineAdvice.Obstacle;
import io.tidemark.workloads.replay.ResultDelay;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The advice for a job's windows, in sentences. {@code target} reads like "1%". */
record EngineAdviceWords(EngineAdvice advice, String target, long records) {

  /** What the job's engine calls its bound. */
  String setting() {
    return switch (advice.job().engine()) {
      case TIDEMARK -> "maxLateness";
      case FLINK -> "Flink's out-of-orderness";
      case SPARK -> "Spark's watermark delay";
      case KAFKA_STREAMS -> "the grace of Kafka Streams";
    };
  }

  /** Stands in place of the bound to set. */
  Optional<String> obstacle() {
    return advice.obstacle().map(this::explain);
  }

  private String explain(Obstacle obstacle) {
    String bound = Spans.both(advice.advised().maxLatenessMillis());
    return switch (obstacle) {
      case BEFORE_THE_EPOCH ->
          "No setting meets the target of %s. At any bound %s loses %s, since it keeps no window from before 1970. Shift or mend those times."
              .formatted(target, engine(), loss(advice.advised()));
      case TOO_MANY_SESSIONS ->
          "No setting that can be simulated meets the target of %s. A bound of %s loses %s, and holds about a million sessions open, which is the limit. Allow a greater share, or take fewer keys."
              .formatted(target, bound, loss(advice.advised()));
      case NO_WINDOW_CLOSES ->
          "No setting meets the target of %s and gives results. It takes a bound of %s, at which no window of this trace closes. Mend the cause of the disorder, or record for longer."
              .formatted(target, bound);
    };
  }

  List<String> cost() {
    List<String> lines = new ArrayList<>();
    if (advice.obstacle().isEmpty()) {
      lines.add(
          "That is the least bound at which %s loses at most %s: %s."
              .formatted(EngineWords.job(advice.job()), target, loss(advice.advised())));
      lines.add(delay());
    }
    return lines;
  }

  /** The end of a sentence about another bound. */
  String costOf(long millis) {
    return at(millis)
        .map(
            other ->
                "loses "
                    + loss(other)
                    + other.delay().map(d -> ", and results wait " + waits(d)).orElse("")
                    + ".")
        .orElse("holds more sessions open than can be simulated.");
  }

  /** Why a timeout is advised that was not asked for. */
  Optional<String> stall() {
    return advice.idleTimeouts().stream()
        .findFirst()
        .map(IdleChoice::windowsClosed)
        .map(
            closed ->
                "Without the timeout a silent partition holds the results back, and "
                    + (closed == 0
                        ? "no window closes."
                        : advice.sampled()
                            ? "fewer windows close."
                            : "the trace closes only " + Text.count(closed, "window") + "."));
  }

  private String delay() {
    Choice advised = advice.advised();
    if (advised.delay().isEmpty()) {
      return advice.outcome().flatMap(outcome -> outcome.windows()).isPresent()
          ? "No window closes within the trace, which is why none loses a record."
          : "More windows are open at once than can be counted, so the delay is not known.";
    }
    return "After their window's end, results wait "
        + waits(advised.delay().get())
        + "."
        + at(0)
            .filter(none -> advised.maxLatenessMillis() > 0 && none.delay().isPresent())
            .map(
                none ->
                    " With a bound of 0 the median is %s, and %s are lost."
                        .formatted(
                            Spans.rough((double) none.delay().orElseThrow().p50Millis()),
                            Spans.share(none.lost(), records)))
            .orElse("");
  }

  Optional<String> idleness() {
    return advice.idleTimeouts().stream().filter(IdleChoice::best).findFirst().map(this::weigh);
  }

  private String weigh(IdleChoice best) {
    long timeout = best.idleTimeoutMillis();
    long own = advice.job().idleTimeoutMillis();
    Choice choice = best.meeting().orElse(null);
    if (timeout == own || choice == null || choice.delay().isEmpty()) {
      return "A partition falls silent, but no "
          + (own == 0 ? "" : "other ")
          + "idle timeout that was tried brings results clearly sooner within the target.";
    }
    return "A partition falls silent. With %s and a bound of %s the target is met too, and results wait %s. %s for those settings."
        .formatted(
            timeout == 0 ? "no idle timeout" : "an idle timeout of " + Spans.exact(timeout),
            Spans.both(choice.maxLatenessMillis()),
            waits(choice.delay().get()),
            timeout == 0
                ? "Leave out --idle-timeout"
                : "Run again with --idle-timeout " + Spans.option(timeout));
  }

  private Optional<Choice> at(long millis) {
    return advice.bounds().stream().filter(c -> c.maxLatenessMillis() == millis).findFirst();
  }

  private String engine() {
    return advice.job().engine().title();
  }

  private String loss(Choice choice) {
    return Spans.part(choice.lost(), records) + " of " + Text.count(records, "record");
  }

  private static String waits(ResultDelay delay) {
    return "%s at the median and %s at p99"
        .formatted(
            Spans.rough((double) delay.p50Millis()), Spans.rough((double) delay.p99Millis()));
  }
}
