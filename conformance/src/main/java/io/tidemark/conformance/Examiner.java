package io.tidemark.conformance;

import java.util.Optional;
import java.util.function.IntConsumer;

/** Gives cases of one kind to one subject. One thread uses an instance. */
interface Examiner<S extends Script<S>> {
  /** A case, and what went wrong in its last step. */
  record Failing<S>(S script, Breach breach) {
    Rule rule() {
      return breach.rule;
    }

    /** Returns the same failure, put down to another rule. */
    Failing<S> of(Rule cause) {
      return new Failing<>(script, breach.of(cause));
    }
  }

  /** Sets the subject up, and returns what gives it the step at an index and judges the answer. */
  IntConsumer start(S script);

  /**
   * Names the cause of a wrong answer that does not hang on the size or sign of its numbers. The
   * case is as simple as it can be, so whatever is left in it is needed for the fault.
   */
  Failing<S> explain(Failing<S> smallest);

  /** Has the last word on the rule, also for a case that could not be shrunk. */
  default Failing<S> blame(Failing<S> failing) {
    return failing;
  }

  /** Runs a case, and returns it up to the step that went wrong, if one did. */
  default Optional<Failing<S>> run(S script) {
    int steps = 0;
    try {
      IntConsumer step = start(script);
      while (steps < script.steps().size()) {
        step.accept(steps++);
      }
      return Optional.empty();
    } catch (Breach breach) {
      return Optional.of(new Failing<>(script.firstSteps(steps), breach));
    }
  }
}
