package io.tidemark.conformance.manager;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.conformance.Breach;
import io.tidemark.conformance.Failing;
import io.tidemark.conformance.Rule;
import io.tidemark.conformance.Times;
import io.tidemark.conformance.manager.ManagerStep.Op;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** Names the rule behind a manager's wrong answer, by what its smallest case cannot do without. */
final class ManagerCause {
  private static final List<Map.Entry<Predicate<ManagerStep>, Rule>> TELLTALES =
      List.of(
          Map.entry(step -> step.op() == Op.RESTORE, Rule.SAVE_AND_RESTORE),
          Map.entry(step -> step.op() == Op.FLUSH, Rule.FLUSH),
          Map.entry(step -> step.op() == Op.RESET, Rule.RESET),
          Map.entry(step -> step.op() == Op.SWITCH, Rule.SHARED_MANAGER),
          Map.entry(step -> step.form() != BatchForm.ARRAY, Rule.EVERY_FORM),
          Map.entry(step -> step.op() == Op.ADVANCE, Rule.ADVANCE_TO),
          Map.entry(
              step -> step.times().isEmpty() || step.times().contains(NO_TIME), Rule.UNTIMED));

  private ManagerCause() {}

  static Failing<ManagerScript> find(ManagerSubject subject, Failing<ManagerScript> smallest) {
    ManagerScript script = smallest.script();
    Rule symptom = smallest.breach().rule();
    if (symptom == Rule.TIE_IS_ON_TIME || symptom == Rule.NEVER_FALLS) {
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
    return fallWithinABatch(subject, script)
        .orElse(cutMatters ? smallest.of(Rule.RECORD_BY_RECORD) : smallest);
  }

  /**
   * A manager does not let a strategy lower W, so a strategy's own copy of W can fall unseen. It
   * shows when one more record at the end of a batch leaves a lower W.
   */
  private static Optional<Failing<ManagerScript>> fallWithinABatch(
      ManagerSubject subject, ManagerScript script) {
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
