package io.tidemark.conformance;

import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.random.RandomGenerator;

/**
 * How hard a check looks for a failure.
 *
 * @param cases the number of random cases in each part
 * @param timeout for one call or one request
 */
public record Search(long seed, int cases, Duration timeout) {
  /** Runs the vectors and then random cases, and stops at the first that fails. */
  public <S extends Script<S>> PartResult run(
      String part,
      Examiner<S> examiner,
      Map<String, S> vectors,
      Function<RandomGenerator, S> randomCase) {
    long passed = 0;
    for (Map.Entry<String, S> vector : vectors.entrySet()) {
      Optional<Failing<S>> failing = examiner.run(vector.getValue());
      if (failing.isPresent()) {
        String origin = "the vector \"" + vector.getKey() + "\"";
        return new PartResult(part, passed, shrink(examiner, failing.get(), origin));
      }
      passed++;
    }
    SplittableRandom random = new SplittableRandom(seed);
    for (int i = 0; i < cases; i++) {
      Optional<Failing<S>> failing = examiner.run(randomCase.apply(random.split()));
      if (failing.isPresent()) {
        String origin = "random case " + (i + 1) + " of seed " + seed;
        return new PartResult(part, passed, shrink(examiner, failing.get(), origin));
      }
      passed++;
    }
    return new PartResult(part, passed, null);
  }

  private static <S extends Script<S>> Violation shrink(
      Examiner<S> examiner, Failing<S> found, String origin) {
    if (found.breach().rule() == Rule.NO_HANG) {
      return Violation.of(found, origin, "each try would wait for the timeout");
    }
    if (examiner.run(found.script()).isEmpty()) {
      return Violation.of(
          found, origin, "it passed on a second try, so chance or earlier cases play a part");
    }
    Shrinker<S> shrinker = new Shrinker<>(examiner, found);
    Failing<S> smallest = shrinker.shrink();
    // What is left in an unfinished case says nothing about the cause.
    return shrinker.gaveUp()
        ? Violation.of(smallest, origin, "the search for one took too long")
        : Violation.of(BrokenRule.find(examiner, smallest), origin, "");
  }
}
