package io.tidemark.conformance;

/** A case, and what went wrong in its last step. */
public record Failing<S>(S script, Breach breach) {
  /** Returns the same failure, put down to another rule. */
  public Failing<S> of(Rule cause) {
    return new Failing<>(script, breach.of(cause));
  }
}
