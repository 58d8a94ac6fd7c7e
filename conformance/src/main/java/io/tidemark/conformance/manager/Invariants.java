package io.tidemark.conformance.manager;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.conformance.Breach;
import io.tidemark.conformance.Rule;
import io.tidemark.conformance.Times;
import io.tidemark.conformance.manager.ManagerStep.Op;
import io.tidemark.core.LatePolicy;
import io.tidemark.core.WatermarkMetrics;
import java.util.concurrent.TimeUnit;

/** Holds an approximate strategy to what is true of every strategy. */
final class Invariants implements ManagerJudge {
  private final ManagerSetup setup;
  private final ManagerReference reference;
  private long watermark = NO_TIME;

  /** The greatest time so far, or the clock if that is later. */
  private long furthest = NO_TIME;

  private long late;

  Invariants(ManagerSetup setup) {
    this.setup = setup;
    this.reference = new ManagerReference(setup);
  }

  @Override
  public void judge(ManagerStep step, ManagerAnswer actual) {
    long before = watermark;
    watermark = actual.watermark();
    long futureLimit = step.isBatch() ? reference.futureLimit(step.clock()) : Long.MAX_VALUE;
    for (long time : step.times()) {
      furthest = time > futureLimit ? furthest : Math.max(furthest, time);
    }
    if (step.isBatch()) {
      furthest =
          Math.max(
              furthest, setup.config().timeUnit().convert(step.clock(), TimeUnit.MILLISECONDS));
    }
    if (watermark < before) {
      throw wrongWatermark(Rule.NEVER_FALLS, "at least " + before);
    }
    if (watermark > furthest) {
      String most = furthest == NO_TIME ? "none" : "at most " + furthest;
      throw wrongWatermark(Rule.BEHIND_THE_DATA, most);
    }
    for (int index : actual.late()) {
      requireReasonToBeLate(index, step.times().get(index), futureLimit, watermark);
    }

    late = step.op() == Op.RESET ? 0 : late + actual.late().size();
    long dropped = setup.policy() == LatePolicy.DROP ? late : 0;
    long future = reference.apply(step).metrics().future();
    SameAnswers.compareCounts(
        new WatermarkMetrics(watermark, NO_TIME, late, dropped, future), actual.metrics());
  }

  /** Throws a breach unless a record that was judged late is timed, not future and below W. */
  private static void requireReasonToBeLate(
      int index, long time, long futureLimit, long watermark) {
    if (time == NO_TIME || time > futureLimit || time >= watermark) {
      throw new Breach(
          time == watermark && time != NO_TIME ? Rule.TIE_IS_ON_TIME : Rule.LATE_BELOW_WATERMARK,
          "the record at " + index + " (the watermark is " + Times.words(watermark) + ")",
          "on time",
          "late");
    }
  }

  private Breach wrongWatermark(Rule rule, String expected) {
    return new Breach(rule, "the watermark", expected, Times.words(watermark));
  }
}
