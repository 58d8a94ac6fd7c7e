package io.tidemark.conformance;

import static io.tidemark.core.EventTime.NO_TIME;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.tidemark.conformance.CheckResult.Part;
import io.tidemark.conformance.ManagerStep.Answer;
import io.tidemark.conformance.ManagerStep.Form;
import io.tidemark.conformance.ManagerStep.Op;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Holds a manager and its strategy to a built-in strategy's answers, or else to the invariants. */
record ManagerExaminer(Subject subject, String heldTo) implements Examiner<ManagerScript> {
  /** The part's name in reports and in the protocol. */
  static final String PART = "manager";

  private static final List<Map.Entry<Predicate<ManagerStep>, Rule>> TELLTALES =
      List.of(
          Map.entry(step -> step.op() == Op.RESTORE, Rule.SAVE_AND_RESTORE),
          Map.entry(step -> step.op() == Op.FLUSH, Rule.FLUSH),
          Map.entry(step -> step.op() == Op.RESET, Rule.RESET),
          Map.entry(step -> step.op() == Op.SWITCH, Rule.SHARED_MANAGER),
          Map.entry(step -> step.form() != Form.ARRAY, Rule.EVERY_FORM),
          Map.entry(step -> step.op() == Op.ADVANCE, Rule.ADVANCE_TO),
          Map.entry(
              step -> step.times().isEmpty() || step.times().contains(NO_TIME), Rule.UNTIMED));

  /** A manager with its strategy, under check. It throws a breach where it gives no answer. */
  interface Subject {
    /** Starts a new manager, and returns what gives it a step. */
    Function<ManagerStep, Answer> start(ManagerSetup setup);
  }

  /**
   * Runs the vectors, the random cases, and last the long ones, which are slow to shrink.
   *
   * @param inProcess whether the subject takes every step and form, or only those of the protocol
   */
  Part check(Search search, boolean inProcess) {
    var shorter =
        Stream.concat(
            Vectors.STRATEGIES.cases(ManagerScript::ofVector),
            search.random(random -> new RandomBatches(random, MILLISECONDS, inProcess).script()));
    return search.run(PART, this, Stream.concat(shorter, LongCases.all(inProcess)));
  }

  @Override
  public IntConsumer start(ManagerScript script) {
    ManagerSetup setup = script.setup();
    Function<ManagerStep, Answer> manager = subject.start(setup);
    List<ManagerJudge> judges = new ArrayList<>();
    if (heldTo.equals(CheckResult.INVARIANTS)) {
      judges.add(new ManagerJudge.Invariants(setup));
      if (script.has(step -> step.op() == Op.RESTORE || step.form() != Form.ARRAY)) {
        judges.add(new ManagerJudge.Twins(subject, setup));
      }
    } else {
      judges.add(new ManagerJudge.SameAnswers(setup, heldTo));
    }
    return index -> {
      ManagerStep step = script.steps().get(index);
      Answer answer = manager.apply(step);
      judges.forEach(judge -> judge.judge(step, answer));
    };
  }

  @Override
  public Failing<ManagerScript> blame(Failing<ManagerScript> failing) {
    if (failing.rule() != Rule.NO_HANG && needsARestore(failing.script())) {
      return failing.of(Rule.SAVE_AND_RESTORE);
    }
    // The finer units are tried only on a strategy that is right in milliseconds.
    boolean finer = failing.script().setup().unit() != MILLISECONDS;
    return finer && !failing.rule().isAboutConduct() ? failing.of(Rule.TIME_UNIT) : failing;
  }

  /** Whether the case fails in a restore, or fails again as it is but not without its restores. */
  private boolean needsARestore(ManagerScript script) {
    List<ManagerStep> steps = script.steps();
    List<ManagerStep> others = steps.stream().filter(step -> step.op() != Op.RESTORE).toList();
    return others.size() < steps.size()
        && (steps.get(steps.size() - 1).op() == Op.RESTORE
            || (run(script).isPresent() && run(script.withSteps(others)).isEmpty()));
  }

  @Override
  public Failing<ManagerScript> explain(Failing<ManagerScript> smallest) {
    ManagerScript script = smallest.script();
    Rule symptom = smallest.rule();
    if (symptom == Rule.TIE_IS_ON_TIME
        || symptom == Rule.NEVER_FALLS
        || symptom == Rule.NAMED_RULE) {
      return smallest;
    }
    for (Map.Entry<Predicate<ManagerStep>, Rule> telltale : TELLTALES) {
      if (script.has(telltale.getKey())) {
        return smallest.of(telltale.getValue());
      }
    }
    if (script.setup().guarded()) {
      return smallest.of(Rule.FUTURE_GUARD);
    }
    if (symptom == Rule.COUNTERS || symptom == Rule.LAST_EVENT_TIME) {
      return smallest;
    }
    if (!script.setup().hasDefaultPolicy()) {
      return smallest.of(Rule.LATE_POLICY);
    }
    boolean cutMatters = script.has(step -> step.times().size() > 1);
    return fallWithinABatch(script)
        .orElse(cutMatters ? smallest.of(Rule.RECORD_BY_RECORD) : smallest);
  }

  /**
   * A manager does not let a strategy lower W, so a strategy's own copy of W can fall unseen. It
   * shows when one more record at the end of a batch leaves a lower W.
   */
  private Optional<Failing<ManagerScript>> fallWithinABatch(ManagerScript script) {
    List<Long> times = script.steps().stream().flatMap(step -> step.times().stream()).toList();
    if (times.size() < 2) {
      return Optional.empty();
    }
    ManagerStep whole = script.steps().get(0).withTimes(times);
    try {
      ManagerStep shorter = whole.withTimes(times.subList(0, times.size() - 1));
      long before = subject.start(script.setup()).apply(shorter).watermark();
      long after = subject.start(script.setup()).apply(whole).watermark();
      String expected = "at least " + before + ", where it stands without the last record";
      Breach fall = new Breach(Rule.NEVER_FALLS, "the watermark", expected, Times.words(after));
      return Optional.of(new Failing<>(script.withSteps(List.of(whole)), fall))
          .filter(failing -> after < before);
    } catch (Breach another) {
      return Optional.empty();
    }
  }
}
