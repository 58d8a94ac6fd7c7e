package io.tidemark.conformance.merger;

import java.util.List;
import java.util.function.Function;

/** A merger under check. It throws a breach where it gives no answer. */
@FunctionalInterface
public interface MergerSubject {
  /** Starts a new merger with these inputs, and returns what gives it a step. */
  Function<MergerStep, MergerAnswer> start(List<String> ids);
}
