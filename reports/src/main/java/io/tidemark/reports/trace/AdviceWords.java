package io.tidemark.reports.trace;

import io.tidemark.advisor.Advice;
import io.tidemark.advisor.Obstacle;
import io.tidemark.advisor.Setting;
import io.tidemark.advisor.Setting.Choice;
import io.tidemark.advisor.Setting.IdleChoice;
import io.tidemark.advisor.cause.Finding;
import io.tidemark.advisor.cause.WrongClocks;
import io.tidemark.core.text.Durations;
import io.tidemark.core.text.Text;
import io.tidemark.simulator.CatchUp;
import io.tidemark.simulator.Prediction;
import io.tidemark.simulator.ResultDelay;
import io.tidemark.simulator.engine.Engine;
import io.tidemark.simulator.engine.Job;
import io.tidemark.traces.Trace;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** The answer of advise and its risk, in sentences that fit one screen. */
final class AdviceWords {
  private static final String OWN_IDLENESS =
      "In Flink SQL, or with Flink's own withIdleness, a restart can lose %s. The DataStream snippet prevents that.";

  private final Trace trace;
  private final Advice advice;
  private final OptionalLong today;
  private final String target;
  private final List<String> lines = new ArrayList<>();

  AdviceWords(Trace trace, Advice advice, OptionalLong today) {
    this.trace = trace;
    this.advice = advice;
    this.today = today;
    target = Text.percent(advice.target().share());
  }

  /** The headline comes first, unless a restart undoes it. */
  List<String> lines() {
    Setting answer = advice.answer().orElse(null);
    if (answer == null) {
      lines.add("No bound is advised. " + advice.obstacle().orElseThrow().message());
      lines.add(whatWasRead());
      return lines;
    }
    advice.obstacle().map(Obstacle::message).ifPresent(lines::add);
    Optional<Long> inSql = advice.inFlinkSql().map(CatchUp::lost);
    boolean sqlLoses = inSql.orElse(0L) > advice.target().allowedOf(trace.timed());
    if (sqlLoses) {
      lines.add(OWN_IDLENESS.formatted("up to " + part(inSql.orElseThrow()) + " of the records"));
    }
    lines.add(headline(answer.job()));
    lines.add(
        answer.prediction().map(both -> loss(answer, both)).orElseGet(() -> lateness(answer)));
    if (answer.job().windows() != null) {
      lines.add(delay(answer));
    } else if (answer.job().engine() == Engine.SPARK) {
      lines.add(
          "Spark also remembers an id only that long. If duplicates have different event times, add the greatest difference.");
    }
    if (inSql.isPresent() && !sqlLoses && trace.partitions() > 1) {
      lines.add(
          OWN_IDLENESS.formatted(
              "much more if its backlog takes longer to read than the timeout, which this trace does not show"));
    }
    advice.setAside().map(this::unguarded).ifPresent(lines::add);
    idleness(answer).ifPresent(lines::add);
    today.ifPresent(bound -> lines.add(todays(answer, bound)));
    lines.add(whatWasRead());
    lines.add(new TrustWords(answer, advice.target().share(), trace.timed()).risk());
    answer
        .prediction()
        .flatMap(both -> EngineWords.assumed(trace, List.of(both)))
        .ifPresent(lines::add);
    if (advice.diagnosis().hidesOrder() && answer.job().idleTimeoutMillis() > 0) {
      lines.add(
          "The trace does not show when records arrived, so this assumes that no partition stalls for as long as the timeout.");
    }
    return lines;
  }

  private String headline(Job job) {
    String setting =
        switch (job.engine()) {
          case TIDEMARK -> "maxLateness";
          case FLINK -> "Flink's out-of-orderness";
          case SPARK -> "Spark's watermark delay";
          case KAFKA_STREAMS -> "the grace of Kafka Streams";
        };
    String set =
        advice
            .setAside()
            .map(wrong -> "Set aside " + wrong.describeGuards() + ", and set")
            .orElse("Set");
    String more = "";
    if (job.idleTimeoutMillis() > 0) {
      more = ", and the idle timeout to " + Durations.exact(job.idleTimeoutMillis());
    } else if (job.engine() == Engine.FLINK) {
      String whose = trace.hasSeveralInputs() ? "an input has " : "";
      more = ", with no more source tasks than " + whose + "partitions";
    }
    String start = advice.obstacle().isPresent() ? "While it is live, set" : set;
    return "%s %s to %s%s.".formatted(start, setting, Durations.both(job.boundMillis()), more);
  }

  private String lateness(Setting answer) {
    return "That is the least bound with at most %s late: %s of %s."
            .formatted(target, part(answer.lost()), timed())
        + (answer.job().boundMillis() == 0
            ? ""
            : " A late record is lost only if its window has closed, so add --engine and --window for a windowed job.");
  }

  private String loss(Setting answer, Prediction both) {
    long aside = advice.setAside().map(WrongClocks::count).orElse(0L);
    String live = part(aside + both.live().lost()) + " live";
    String backlog = EngineWords.upTo(aside + both.catchUp().lost(), trace.timed());
    String lost = advice.obstacle().isPresent() ? live : live + ", and " + backlog + " catching up";
    return "That is the least bound at which %s loses at most %s of %s: %s."
        .formatted(EngineWords.job(answer.job()), target, timed(), lost);
  }

  private static String delay(Setting answer) {
    return answer
        .advised()
        .delay()
        .map(delay -> "After their window's end, results wait " + waits(delay) + ".")
        .orElse("More windows are open at once than can be counted, so the delay is not known.");
  }

  private String unguarded(WrongClocks wrong) {
    long first =
        advice.diagnosis().findings().stream()
            .filter(found -> found.code() == Finding.Code.WRONG_CLOCK)
            .mapToLong(Finding::line)
            .min()
            .orElseThrow();
    return "That counts %s with a wrong clock, from line %d on. To keep those, the bound would have to be %s."
        .formatted(
            Text.count(wrong.count(), "record"),
            first,
            Durations.rough((double) advice.asGiven().orElseThrow().job().boundMillis()));
  }

  /** Why a timeout is advised that was not asked for, or which other one would do better. */
  private Optional<String> idleness(Setting answer) {
    long timeout = answer.job().idleTimeoutMillis();
    if (advice.asGiven().filter(given -> given.job().idleTimeoutMillis() != timeout).isPresent()) {
      long closed = answer.idleTimeouts().get(0).windowsClosed();
      return Optional.of(
          "Without the timeout a silent partition holds the results back, and "
              + (closed == 0 ? "no window closes." : "fewer windows close."));
    }
    return answer.idleTimeouts().stream()
        .filter(
            idle -> idle.best() && idle.idleTimeoutMillis() != timeout && idle.delay().isPresent())
        .findFirst()
        .map(AdviceWords::offer);
  }

  private static String offer(IdleChoice best) {
    long timeout = best.idleTimeoutMillis();
    return "%s the target is met too, at a bound of %s, and results wait %s."
        .formatted(
            timeout == 0
                ? "Without --idle-timeout"
                : "With --idle-timeout " + Durations.compact(timeout),
            Durations.both(best.meeting().orElseThrow().maxLatenessMillis()),
            waits(best.delay().orElseThrow()));
  }

  private String todays(Setting answer, long bound) {
    String start =
        advice.asGiven().isPresent() ? "With the rest of this advice, today's " : "Today's ";
    Choice choice = answer.at(bound).orElse(null);
    String cost;
    if (choice == null) {
      cost = "holds more sessions open than can be simulated";
    } else if (answer.job().drops()) {
      cost = "loses " + part(choice.lost());
      cost += choice.delay().map(delay -> ", and results wait " + waits(delay)).orElse("");
    } else {
      cost = "makes " + part(choice.lost()) + " late";
    }
    return start + Durations.both(bound) + " " + cost + ".";
  }

  private String whatWasRead() {
    long first = advice.diagnosis().firstTime();
    long last = advice.diagnosis().lastTime();
    return "Read: the times of column %s, from %s for %s, in %s."
        .formatted(
            Text.quoteWhole(trace.columns().time().name()),
            Text.instant(first - Math.floorMod(first, 1000)),
            Durations.rough((double) (last - first)),
            Text.count(trace.partitions(), "partition"));
  }

  private String timed() {
    return Text.count(trace.timed(), trace.untimed() == 0 ? "record" : "timed record");
  }

  private String part(long records) {
    return Text.part(records, trace.timed());
  }

  private static String waits(ResultDelay delay) {
    return "%s at the median and %s at p99"
        .formatted(
            Durations.rough((double) delay.p50Millis()),
            Durations.rough((double) delay.p99Millis()));
  }
}
