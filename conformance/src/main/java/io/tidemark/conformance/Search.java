package io.tidemark.conformance;

import io.tidemark.conformance.CheckResult.Part;
import io.tidemark.conformance.Examiner.Failing;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * How hard a check looks for a failure.
 *
 * @param cases the number of random cases in each part
 * @param timeout for one call or one request
 * @param shrinkTime for making one failing case smaller
 */
public record Search(long seed, int cases, Duration timeout, Duration shrinkTime) {
  /** Returns the random cases, each under the words that tell where it is from. */
  <S> Stream<Map.Entry<String, S>> random(Function<RandomGenerator, S> draw) {
    SplittableRandom random = new SplittableRandom(seed);
    return IntStream.rangeClosed(1, cases)
        .mapToObj(
            i -> Map.entry("random case " + i + " of seed " + seed, draw.apply(random.split())));
  }

  /** Runs the cases, and stops at the first that fails. */
  <S extends Script<S>> Part run(
      String part, Examiner<S> examiner, Stream<Map.Entry<String, S>> all) {
    long passed = 0;
    for (var each = all.iterator(); each.hasNext(); passed++) {
      Map.Entry<String, S> named = each.next();
      Optional<Failing<S>> failing = examiner.run(named.getValue());
      if (failing.isPresent()) {
        Shrinker<S> shrinker = new Shrinker<>(examiner, failing.get(), shrinkTime);
        return new Part(part, passed, shrinker.report(named.getKey()));
      }
    }
    return new Part(part, passed, null);
  }
}
