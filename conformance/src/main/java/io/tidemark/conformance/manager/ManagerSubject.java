package io.tidemark.conformance.manager;

import java.util.function.Function;

/** A manager with its strategy, under check. It throws a breach where it gives no answer. */
@FunctionalInterface
public interface ManagerSubject {
  /** Starts a new manager, and returns what gives it a step. */
  Function<ManagerStep, ManagerAnswer> start(ManagerSetup setup);
}
