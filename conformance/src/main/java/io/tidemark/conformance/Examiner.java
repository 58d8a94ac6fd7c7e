package io.tidemark.conformance;

import java.util.Optional;

/** Gives cases of one kind to one subject. One thread uses an instance. */
public interface Examiner<S> {
  /** Runs a case, and returns it up to the step that went wrong, if one did. */
  Optional<Failing<S>> run(S script);

  /**
   * Names the cause of a wrong answer that does not hang on the size or sign of its numbers. The
   * case is as simple as it can be, so whatever is left in it is needed for the fault.
   */
  Failing<S> explain(Failing<S> smallest);
}
