package io.tidemark.jcstress.gate;

import java.time.Duration;
import java.util.List;
import java.util.Locale;

/** The two forms of a run. */
enum Mode {
  SHORT(List.of(Jit.TIERED), 5, 50_000, Duration.ofSeconds(200)),
  LONG(
      List.of(Jit.INTERPRETER, Jit.C1, Jit.C2, Jit.C2_RANDOMIZED),
      8,
      5_000,
      Duration.ofMinutes(20));

  static final Duration ITERATION = Duration.ofMillis(200);

  /** Every check gets a fork in each of these. */
  @SuppressWarnings("ImmutableEnumChecker") // List.of
  final List<Jit> jits;

  /** Iterations in a fork. */
  final int iterations;

  /** With fewer samples than this in any one JIT mode, a check was barely sampled. */
  final long leastSamples;

  /** An inconclusive run is repeated only if that should end within this time from its start. */
  final Duration budget;

  Mode(List<Jit> jits, int iterations, long leastSamples, Duration budget) {
    this.jits = jits;
    this.iterations = iterations;
    this.leastSamples = leastSamples;
    this.budget = budget;
  }

  String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
