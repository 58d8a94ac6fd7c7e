package io.tidemark.conformance;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.conformance.ManagerExaminer.Subject;
import io.tidemark.conformance.ManagerStep.Answer;
import io.tidemark.conformance.ManagerStep.Form;
import io.tidemark.conformance.ManagerStep.Op;
import io.tidemark.core.LatePolicy;
import io.tidemark.core.WatermarkManager;
import io.tidemark.core.WatermarkMetrics;
import io.tidemark.strategies.Strategies;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;

/** Follows one case, and throws a breach at the first answer that is wrong. */
abstract class ManagerJudge {
  /** W before the step that is being judged. */
  long before = NO_TIME;

  abstract void judge(ManagerStep step, Answer actual);

  /** Holds a subject to the answers of a built-in strategy. */
  static final class SameAnswers extends ManagerJudge {
    private final StrategyRun reference;
    private final boolean perRecord;

    SameAnswers(ManagerSetup setup, String strategy) {
      reference = new StrategyRun(Strategies.factory(strategy), setup.config());
      perRecord = strategy.equals(Strategies.PER_RECORD);
    }

    @Override
    void judge(ManagerStep step, Answer actual) {
      compare(step, reference.apply(step.as(Form.ARRAY)), actual, perRecord);
      before = actual.watermark();
    }
  }

  /** Holds a subject to what is true of every strategy. */
  static final class Invariants extends ManagerJudge {
    private final ManagerSetup setup;
    private final WatermarkManager guard;

    /** The greatest time so far, or the clock if that is later. */
    private long furthest = NO_TIME;

    private long late;
    private long future;

    Invariants(ManagerSetup setup) {
      this.setup = setup;
      this.guard = new WatermarkManager(0, setup.config());
    }

    @Override
    void judge(ManagerStep step, Answer actual) {
      long futureLimit = Long.MAX_VALUE;
      if (step.isBatch()) {
        futureLimit = guard.futureLimit(step.clock());
        furthest = Math.max(furthest, setup.unit().convert(step.clock(), TimeUnit.MILLISECONDS));
      }
      for (long time : step.times()) {
        if (time > futureLimit) {
          future++;
        } else {
          furthest = Math.max(furthest, time);
        }
      }
      long watermark = actual.watermark();
      String found = Times.words(watermark);
      if (watermark < before) {
        throw new Breach(Rule.NEVER_FALLS, "the watermark", "at least " + before, found);
      }
      if (watermark > furthest) {
        String most = furthest == NO_TIME ? "none" : "at most " + furthest;
        throw new Breach(Rule.BEHIND_THE_DATA, "the watermark", most, found);
      }
      before = watermark;
      for (int index : actual.late()) {
        long time = step.times().get(index);
        if (time == NO_TIME || time > futureLimit || time >= watermark) {
          throw new Breach(
              time == watermark && time != NO_TIME
                  ? Rule.TIE_IS_ON_TIME
                  : Rule.LATE_BELOW_WATERMARK,
              "the record at " + index + " (the watermark is " + found + ")",
              "on time",
              "late");
        }
      }
      late = step.op() == Op.RESET ? 0 : late + actual.late().size();
      future = step.op() == Op.RESET ? 0 : future;
      long dropped = setup.policy() == LatePolicy.DROP ? late : 0;
      compareCounts(
          new WatermarkMetrics(watermark, NO_TIME, late, dropped, future), actual.metrics());
    }
  }

  /**
   * Holds an approximate strategy to its own answers: those of a twin that gets every batch as an
   * array and is never restored. A strategy that draws random numbers has no such answers, which
   * shows when further twins differ from the first.
   */
  static final class Twins extends ManagerJudge {
    private static final int WITNESSES = 20;

    private final Subject subject;
    private final ManagerSetup setup;
    private final Function<ManagerStep, Answer> twin;
    private final List<ManagerStep> steps = new ArrayList<>();
    private final List<Answer> answers = new ArrayList<>();
    private boolean leavesItToChance;

    Twins(Subject subject, ManagerSetup setup) {
      this.subject = subject;
      this.setup = setup;
      this.twin = subject.start(setup);
    }

    @Override
    void judge(ManagerStep step, Answer actual) {
      if (leavesItToChance || step.op() == Op.RESTORE) {
        return;
      }
      Answer expected = twin.apply(step.as(Form.ARRAY));
      steps.add(step.as(Form.ARRAY));
      answers.add(expected);
      if (!expected.equals(actual)) {
        for (int i = 0; i < WITNESSES && !leavesItToChance; i++) {
          leavesItToChance = !steps.stream().map(subject.start(setup)).toList().equals(answers);
        }
        if (!leavesItToChance) {
          compare(step, expected, actual, true);
        }
      }
    }
  }

  /**
   * Throws a breach for the first difference. A wrong W comes first, as it explains the rest.
   *
   * @param perRecord whether the rules of single records apply, the last event time among them
   */
  void compare(ManagerStep step, Answer expected, Answer actual, boolean perRecord) {
    long wanted = expected.watermark();
    long found = actual.watermark();
    Rule moved = wanted == before || found == before ? Rule.MIN_ADVANCE : Rule.BOUND;
    Breach.unlessSameTime(
        found < before ? Rule.NEVER_FALLS : perRecord ? moved : Rule.NAMED_RULE,
        "the watermark",
        wanted,
        found);

    int agreed = Arrays.mismatch(expected.late().toArray(), actual.late().toArray());
    if (agreed >= 0) {
      boolean onATie =
          found != NO_TIME && actual.late().stream().anyMatch(i -> step.times().get(i) == found);
      // A long list is abridged, which must not hide the difference.
      int from = agreed < Times.SHOWN_AT_EACH_END ? 0 : agreed;
      String which = from == 0 ? "the late records" : "the late records after the first " + from;
      throw new Breach(
          onATie ? Rule.TIE_IS_ON_TIME : perRecord ? Rule.LATE_BELOW_WATERMARK : Rule.NAMED_RULE,
          which + " (the watermark is " + Times.words(found) + ")",
          indexes(expected.late(), from),
          indexes(actual.late(), from));
    }
    if (perRecord) {
      Breach.unlessSameTime(
          Rule.LAST_EVENT_TIME,
          "the last event time",
          expected.metrics().lastEventTime(),
          actual.metrics().lastEventTime());
    }
    compareCounts(expected.metrics(), actual.metrics());
  }

  private static void compareCounts(WatermarkMetrics expected, WatermarkMetrics actual) {
    Breach.unlessEqual(Rule.COUNTERS, "the late count", expected.late(), actual.late());
    Breach.unlessEqual(Rule.COUNTERS, "the dropped count", expected.dropped(), actual.dropped());
    Breach.unlessEqual(Rule.FUTURE_GUARD, "the future count", expected.future(), actual.future());
  }

  private static String indexes(List<Integer> late, int from) {
    List<String> shown = late.stream().skip(from).map(String::valueOf).toList();
    return shown.isEmpty() ? "none" : "at " + Times.abridged(shown);
  }
}
