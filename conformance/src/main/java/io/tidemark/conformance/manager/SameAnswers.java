package io.tidemark.conformance.manager;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.conformance.Breach;
import io.tidemark.conformance.Rule;
import io.tidemark.conformance.Times;
import io.tidemark.core.WatermarkMetrics;
import java.util.List;

/** Holds a subject to the answers of {@code per-record}. */
final class SameAnswers implements ManagerJudge {
  private final ManagerReference reference;

  SameAnswers(ManagerSetup setup) {
    reference = new ManagerReference(setup);
  }

  @Override
  public void judge(ManagerStep step, ManagerAnswer actual) {
    long before = reference.watermark();
    compare(step, before, reference.apply(step), actual);
  }

  /** Throws a breach for the first difference. A wrong W comes first, as it explains the rest. */
  static void compare(ManagerStep step, long before, ManagerAnswer expected, ManagerAnswer actual) {
    long wanted = expected.watermark();
    long found = actual.watermark();
    Rule moved = wanted == before || found == before ? Rule.MIN_ADVANCE : Rule.BOUND;
    if (found < before) {
      moved = Rule.NEVER_FALLS;
    }
    Breach.unlessSameTime(moved, "the watermark", wanted, found);

    boolean lateOnATie =
        found != NO_TIME && actual.late().stream().anyMatch(i -> step.times().get(i) == found);
    Breach.unlessEqual(
        lateOnATie ? Rule.TIE_IS_ON_TIME : Rule.LATE_BELOW_WATERMARK,
        "the late records (the watermark is " + Times.words(found) + ")",
        indexes(expected.late()),
        indexes(actual.late()));

    Breach.unlessSameTime(
        Rule.LAST_EVENT_TIME,
        "the last event time",
        expected.metrics().lastEventTime(),
        actual.metrics().lastEventTime());
    compareCounts(expected.metrics(), actual.metrics());
  }

  static void compareCounts(WatermarkMetrics expected, WatermarkMetrics actual) {
    Breach.unlessEqual(Rule.COUNTERS, "the late count", expected.late(), actual.late());
    Breach.unlessEqual(Rule.COUNTERS, "the dropped count", expected.dropped(), actual.dropped());
    Breach.unlessEqual(Rule.FUTURE_GUARD, "the future count", expected.future(), actual.future());
  }

  private static String indexes(List<Integer> late) {
    return late.isEmpty() ? "none" : "at " + late;
  }
}
