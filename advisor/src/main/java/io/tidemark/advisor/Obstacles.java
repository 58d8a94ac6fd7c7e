package io.tidemark.advisor;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.advisor.Obstacle.Code;
import io.tidemark.advisor.cause.Diagnosis;
import io.tidemark.advisor.cause.Finding;
import io.tidemark.core.text.Durations;
import io.tidemark.core.text.Text;
import io.tidemark.simulator.Outcome;
import io.tidemark.simulator.engine.Deployment.Merge;
import io.tidemark.simulator.engine.Engine;
import io.tidemark.simulator.engine.Job;
import io.tidemark.simulator.loss.Target;
import io.tidemark.traces.Trace;
import io.tidemark.traces.column.KafkaTime;
import io.tidemark.traces.column.RowSample;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;

/**
 * An answer, or none. A bound is advised only if the trace holds the records that the job will get,
 * in the order in which it will get them as far as that matters, and if the job then gives results.
 * Safe from any thread.
 */
public final class Obstacles {
  /**
   * A trace that hides when records arrived also hides a stall. One this long would be an outage.
   */
  static final long BEYOND_A_STALL_MILLIS = 30_000;

  private final Trace trace;
  private final Diagnosis diagnosis;
  private final Target target;
  private final long allowed;

  /** Judges by this share. */
  public Obstacles(Trace trace, Diagnosis diagnosis, Target target) {
    this.trace = trace;
    this.diagnosis = diagnosis;
    this.target = target;
    allowed = target.allowedOf(trace.timed());
  }

  /** Says why the trace cannot show that a job, which has had this outcome, meets a share. */
  public Optional<Obstacle> toJudging(Outcome live) {
    if (trace.untimed() > trace.timed()) {
      return of(
          Code.UNREAD_PAYLOAD,
          "Most records have no event time. Check --time-column, or leave them out with --where.");
    }
    return inTheTrace(0).or(() -> unknownOrder(diagnosis, live.job())).or(() -> stall(live));
  }

  /** A job whose watermark stands still loses nothing, and gives nothing. */
  private Optional<Obstacle> stall(Outcome live) {
    Job job = live.job();
    long middle = diagnosis.firstTime() / 2 + diagnosis.lastTime() / 2;
    boolean waits = job.drops() && job.engine() != Engine.KAFKA_STREAMS;
    return (waits && live.watermark() < middle - job.boundMillis()) || closesNone(live)
        ? of(
            Code.NO_WINDOW_CLOSES,
            "Most of its records still wait for the watermark at its end. Mend what holds that back, or read a longer period.")
        : Optional.empty();
  }

  private static boolean closesNone(Outcome live) {
    return live.windows().filter(counts -> counts.closed() == 0).isPresent();
  }

  /** {@code setAside} are the records with a wrong clock that the job must do without. */
  Optional<Obstacle> inTheTrace(long setAside) {
    long skipped = trace.skippedRows();
    if (trace.kafkaTime().filter(KafkaTime::unreadPayload).isPresent()
        && trace.options().timeColumn() == null) {
      return of(
          Code.UNREAD_PAYLOAD,
          "The payloads are not JSON, so their event time cannot be read. Give the topic with --schema-registry or --schema, or dump it as JSON. If the job goes by the broker's time, say so with --time-column %s.",
          trace.columns().time().name());
    }
    Optional<String> untimed = inputWithoutTimes();
    if (untimed.isPresent()) {
      return of(
          Code.UNREAD_PAYLOAD,
          "No record%s has a time in column %s. Name one that all inputs have, or ask about one input at a time.",
          untimed.get().isEmpty() ? "" : " of input " + Text.quote(untimed.get()),
          Text.quoteWhole(trace.columns().time().name()));
    }
    if (trace.offsets().outOfOrder() > allowed) {
      return of(
          Code.NOT_IN_ARRIVAL_ORDER,
          "The rows are not in the topic's order: %s come after a greater offset of their partition. Sort them by offset, each once.",
          Text.count(trace.offsets().outOfOrder(), "record"));
    }
    if (trace.offsets().missing() > allowed) {
      return of(
          Code.COMPACTED,
          "The offsets pass over %s, as in a compacted topic, and those may be the late ones. To see them all, %s. If you left them out on purpose, leave out the offsets too.",
          Text.count(trace.offsets().missing(), "record"),
          Diagnosis.FOLLOW);
    }
    if (diagnosis.decisive().isPresent()) {
      Finding cause = diagnosis.decisive().get();
      boolean clock = cause.code() == Finding.Code.WRONG_CLOCK;
      return of(clock ? Code.WRONG_CLOCK : Code.NOT_IN_ARRIVAL_ORDER, "%s", cause.message());
    }
    if (diagnosis.has(Finding.Code.NEWEST_FIRST) || diagnosis.isShuffled()) {
      return of(
          Code.NOT_IN_ARRIVAL_ORDER,
          "The rows are not in the order of their arrival. Export them oldest first, as they came.");
    }
    if (skipped + setAside > target.allowedOf(trace.timed() + skipped)) {
      return setAside > skipped
          ? of(
              Code.WRONG_CLOCK,
              "%s have a wrong clock that no useful bound covers, and only %s may be lost. Mend the clock, or allow a greater share.",
              Text.count(setAside, "record"),
              Text.count(allowed))
          : of(
              Code.SKIPPED_ROWS,
              "%s could not be read, and only %s may be lost. They may be the late ones: mend them, or name their --time-format.",
              Text.count(skipped, "row"),
              Text.count(allowed));
    }
    return Optional.empty();
  }

  private Optional<String> inputWithoutTimes() {
    RowSample sample = trace.sample();
    int[] inputs = trace.inputs();
    Map<Integer, Boolean> timed = new TreeMap<>();
    for (int row = 0; row < sample.size && trace.untimed() > 0; row++) {
      timed.merge(inputs[sample.partitions[row]], sample.times[row] != NO_TIME, Boolean::logicalOr);
    }
    return timed.keySet().stream()
        .filter(input -> !timed.getOrDefault(input, true))
        .findFirst()
        .map(trace.inputNames()::get);
  }

  /** Says why a job's live loss may be greater than the trace shows at any bound, if it may. */
  public static Optional<Obstacle> unknownOrder(Diagnosis diagnosis, Job job) {
    long timeout = job.idleTimeoutMillis();
    String what;
    if (job.engine() == Engine.SPARK) {
      what = "Spark's one watermark";
    } else if (job.merges(Merge.REGROUPED)) {
      what = "a regrouping";
    } else if (timeout > 0 && (timeout < BEYOND_A_STALL_MILLIS || diagnosis.comesInBursts())) {
      what = "an idle timeout of " + Durations.exact(timeout);
    } else {
      return Optional.empty();
    }
    String message =
        "What %s loses depends on the order in which the partitions' records arrive, and %s.";
    return diagnosis.hiddenOrder().flatMap(why -> of(Code.UNKNOWN_ORDER, message, what, why));
  }

  /** What stands in the way at the job's least bound. */
  Optional<Obstacle> at(Setting setting) {
    Job job = setting.job();
    String bound = Durations.both(job.boundMillis());
    if (!job.drops()) {
      return Optional.empty();
    }
    if (setting.prediction().isEmpty()) {
      return of(
          Code.TOO_MANY_SESSIONS,
          "A bound that is great enough holds over a million sessions open, which is the limit here. Allow a greater share, or take fewer keys.");
    }
    if (setting.lost() > allowed) {
      return of(
          Code.ALWAYS_DROPPED,
          "%s loses %s at any bound, since it %s.",
          job.engine().title(),
          Text.part(setting.lost(), trace.timed()),
          job.engine() == Engine.KAFKA_STREAMS
              ? "skips records without a key, or from before 1970. Give them a key, or mend their times"
              : "keeps no window from before 1970. Shift or mend those times");
    }
    if (closesNone(setting.prediction().get().live())) {
      return of(
          Code.NO_WINDOW_CLOSES,
          "No window of this trace closes at the least bound, %s, so it cannot show what they lose. %s",
          bound,
          job.boundMillis() > 0
              ? "Mend the cause of the disorder, or record for longer."
              : "Record for longer.");
    }
    return Optional.empty();
  }

  /** The one obstacle that leaves the bound standing. */
  Optional<Obstacle> onRestart(Setting setting) {
    long lost = setting.prediction().map(both -> both.catchUp().lost()).orElse(0L);
    return setting.job().merges(Merge.REGROUPED) && lost > allowed
        ? of(
            Code.LOST_ON_RESTART,
            "A restart can lose up to %s of the records, since after groupBy a backlog's partitions take turns in one task. To prevent it, have the producer key the topic by %s, or give a grace as long as the longest outage.",
            Text.part(lost, trace.timed()),
            Text.quoteWhole(Objects.requireNonNull(trace.columns().key()).name()))
        : Optional.empty();
  }

  @SuppressWarnings("AnnotateFormatMethod") // The annotation is not worth a dependency.
  private static Optional<Obstacle> of(Code code, String message, Object... values) {
    return Optional.of(new Obstacle(code, message.formatted(values)));
  }
}
