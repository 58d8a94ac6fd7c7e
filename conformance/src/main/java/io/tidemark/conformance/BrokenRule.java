package io.tidemark.conformance;

import java.util.Optional;
import java.util.stream.LongStream;

/**
 * Finds the rule behind a smallest case. A wrap or a sentinel can show as any symptom, such as a
 * watermark that falls, so those two are ruled out first.
 */
final class BrokenRule {
  /** No sum of three smaller numbers overflows. */
  private static final long NEAR_THE_ENDS = 1L << 61;

  /** A float holds every smaller integer. */
  private static final long WIDE = 1L << 24;

  private BrokenRule() {}

  /** Returns the failure under its rule, with the default of each setting that plays no part. */
  static <S extends Script<S>> Failing<S> find(Examiner<S> examiner, Failing<S> smallest) {
    Failing<S> named = name(examiner, smallest);
    Rule rule = named.breach().rule();
    while (true) {
      Optional<Failing<S>> plainer =
          named
              .script()
              .withOneMoreDefault()
              .flatMap(script -> examiner.run(script).stream())
              .map(failing -> name(examiner, failing))
              .filter(failing -> failing.breach().rule() == rule)
              .findFirst();
      if (plainer.isEmpty()) {
        return named;
      }
      named = plainer.get();
    }
  }

  private static <S extends Script<S>> Failing<S> name(Examiner<S> examiner, Failing<S> smallest) {
    Rule symptom = smallest.breach().rule();
    if (symptom.isAboutConduct()) {
      return smallest;
    }
    long greatest = LongStream.of(smallest.script().numbers()).map(Math::abs).max().orElse(0);
    if (greatest >= WIDE) {
      return smallest.of(greatest >= NEAR_THE_ENDS ? Rule.NO_WRAP : Rule.FULL_PRECISION);
    }
    S wellAboveZero = smallest.script().moved(2 * greatest + 1_000);
    if (symptom == Rule.NO_SENTINEL || examiner.run(wellAboveZero).isEmpty()) {
      return smallest.of(Rule.NO_SENTINEL);
    }
    return examiner.explain(smallest);
  }
}
