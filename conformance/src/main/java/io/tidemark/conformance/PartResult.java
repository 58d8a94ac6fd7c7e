package io.tidemark.conformance;

import org.jspecify.annotations.Nullable;

/** How one part of a check went, such as the manager's rules or the threads. */
public record PartResult(String name, long casesPassed, @Nullable Violation violation) {
  /** Returns a part that failed outside any case. */
  public static PartResult failed(String name, Breach breach) {
    return new PartResult(name, 0, Violation.of(breach));
  }

  /** Returns the same result, with a wrong answer put down to this rule. */
  public PartResult blaming(Rule cause) {
    if (violation == null || violation.breach().rule().isAboutConduct()) {
      return this;
    }
    Violation blamed =
        new Violation(
            violation.breach().of(cause),
            violation.origin(),
            violation.steps(),
            violation.requests(),
            violation.notSmallest());
    return new PartResult(name, casesPassed, blamed);
  }

  /** Returns whether no rule was broken. */
  public boolean passed() {
    return violation == null;
  }
}
