package io.tidemark.conformance.merger;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.conformance.Breach;
import io.tidemark.conformance.Examiner;
import io.tidemark.conformance.Failing;
import io.tidemark.conformance.PartResult;
import io.tidemark.conformance.Rule;
import io.tidemark.conformance.Search;
import io.tidemark.conformance.Times;
import io.tidemark.conformance.Vectors;
import io.tidemark.conformance.merger.MergerStep.Op;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Holds a merger to the answers of the reference. */
public final class MergerExaminer implements Examiner<MergerScript> {
  /** The part's name in reports and in the protocol. */
  public static final String PART = "merger";

  private final MergerSubject subject;

  private MergerExaminer(MergerSubject subject) {
    this.subject = subject;
  }

  /** Checks a merger. */
  public static PartResult check(Search search, MergerSubject subject) {
    return search.run(
        PART,
        new MergerExaminer(subject),
        Vectors.MERGES.cases(MergerScript::ofVector),
        RandomMerges::next);
  }

  @Override
  public Optional<Failing<MergerScript>> run(MergerScript script) {
    MergerReference reference = new MergerReference(script.ids());
    int steps = 0;
    try {
      Function<MergerStep, MergerAnswer> merger = subject.start(script.ids());
      for (MergerStep step : script.steps()) {
        steps++;
        judge(reference, step, merger.apply(step));
      }
      return Optional.empty();
    } catch (Breach breach) {
      return Optional.of(new Failing<>(script.firstSteps(steps), breach));
    }
  }

  private static void judge(MergerReference reference, MergerStep step, MergerAnswer actual) {
    long output = reference.output();
    MergerAnswer expected = reference.apply(step);
    Breach.unlessEqual(Rule.REFUSAL, "whether it is refused", expected.refused(), actual.refused());
    Breach.unlessEqual(Rule.IDLE_INPUTS, "whether it is idle", expected.idle(), actual.idle());
    Rule rule = expected.idle() ? Rule.ALL_IDLE : Rule.LEAST_ACTIVE;
    if (actual.emits() == -1 && !reference.wasSent(-1)) {
      rule = Rule.NO_SENTINEL;
    } else if (actual.emits() != NO_TIME && actual.emits() <= output) {
      rule = Rule.RISES_STRICTLY;
    }
    Breach.unlessEqual(
        rule, "what it emits", Times.words(expected.emits()), Times.words(actual.emits()));
    List<String> holders = reference.holders();
    if (!actual.holdingBack().map(holders::contains).orElse(holders.isEmpty())) {
      throw new Breach(
          Rule.HOLDING_BACK,
          "the input that holds it back",
          holders.isEmpty() ? "none" : String.join(" or ", holders),
          actual.holdingBack().orElse("none"));
    }
  }

  @Override
  public Failing<MergerScript> explain(Failing<MergerScript> smallest) {
    return smallest.of(cause(smallest.script(), smallest.breach().rule()));
  }

  private static Rule cause(MergerScript script, Rule symptom) {
    MergerReference reference = new MergerReference(script.ids());
    script.steps().forEach(reference::apply);
    if (reference.sawRefusal() || symptom == Rule.REFUSAL) {
      return Rule.REFUSAL;
    }
    if (symptom == Rule.RISES_STRICTLY) {
      return symptom;
    }
    if (script.has(Op.CLEAR)) {
      return Rule.CLEAR;
    }
    if (script.has(Op.ADD) || script.has(Op.REMOVE)) {
      return Rule.ADD_AND_REMOVE;
    }
    if (reference.sawLowerWatermark() && symptom != Rule.IDLE_INPUTS) {
      return Rule.LATEST;
    }
    boolean idling = script.has(Op.IDLE) || script.has(Op.ACTIVE);
    return symptom == Rule.LEAST_ACTIVE && idling ? Rule.IDLE_INPUTS : symptom;
  }
}
