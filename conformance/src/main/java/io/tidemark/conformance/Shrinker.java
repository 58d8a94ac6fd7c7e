package io.tidemark.conformance;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.tidemark.conformance.CheckResult.Violation;
import io.tidemark.conformance.Examiner.Failing;
import java.math.BigInteger;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.LongFunction;
import java.util.function.LongUnaryOperator;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Makes a failing case smaller for as long as it still fails: its steps, then its numbers. What is
 * left names the rule.
 */
final class Shrinker<S extends Script<S>> {
  /** No sum of three smaller numbers overflows. */
  private static final long NEAR_THE_ENDS = 1L << 61;

  /** A float holds every smaller integer. */
  private static final long WIDE = 1L << 24;

  /** Moves that involve two numbers are too many to try on a longer case. */
  private static final int MOST_NUMBERS_FOR_PAIRS = 16;

  /** The first integers that a float, an int and a double cannot hold. Bisection misses them. */
  private static final List<Long> JUST_TOO_WIDE = List.of(WIDE + 1, 1L << 31, (1L << 53) + 1);

  private final Examiner<S> examiner;
  private final Duration patience;
  private final long started = System.nanoTime();
  private Failing<S> best;

  /** Why a smaller case may exist, once the search for one has stopped. */
  private String notSmallest = "";

  Shrinker(Examiner<S> examiner, Failing<S> found, Duration patience) {
    this.examiner = examiner;
    this.best = found;
    this.patience = patience;
  }

  Violation report(String origin) {
    if (best.rule() == Rule.NO_HANG) {
      notSmallest = "each try would wait for the timeout";
    } else if (examiner.run(best.script()).isEmpty()) {
      notSmallest = "it passed on a second try, so chance or earlier cases play a part";
    }
    for (boolean progress = true; progress && !gaveUp(); ) {
      takeAll(() -> best.script().simpler());
      progress = takeAll(() -> List.of(lighter())) || bisectEach();
    }
    // What is left in an unfinished case says nothing about the cause.
    Failing<S> last = examiner.blame(gaveUp() ? best : withDefaults(named(best)));
    List<ObjectNode> requests = last.script().requests();
    for (int i = 0; i < requests.size(); i++) {
      requests.get(i).put("seq", i + 1);
    }
    return new Violation(last.breach(), origin, last.script().words(), requests, notSmallest);
  }

  private boolean gaveUp() {
    return !notSmallest.isEmpty();
  }

  /** A wrap or a sentinel can show as any symptom, so those two are ruled out first. */
  private Failing<S> named(Failing<S> smallest) {
    if (smallest.rule().isAboutConduct()) {
      return smallest;
    }
    long greatest = LongStream.of(smallest.script().numbers()).map(Math::abs).max().orElse(0);
    if (greatest >= WIDE) {
      return smallest.of(greatest >= NEAR_THE_ENDS ? Rule.NO_WRAP : Rule.FULL_PRECISION);
    }
    S wellAboveZero = smallest.script().moved(2 * greatest + 1_000);
    if (smallest.rule() == Rule.NO_SENTINEL || examiner.run(wellAboveZero).isEmpty()) {
      return smallest.of(Rule.NO_SENTINEL);
    }
    return examiner.explain(smallest);
  }

  /** Gives each setting that plays no part its default. */
  private Failing<S> withDefaults(Failing<S> failing) {
    return failing
        .script()
        .withOneMoreDefault()
        .flatMap(script -> examiner.run(script).stream())
        .map(this::named)
        .filter(plainer -> plainer.rule() == failing.rule())
        .findFirst()
        .map(this::withDefaults)
        .orElse(failing);
  }

  /** Cases with smaller numbers, among them those where two numbers can only shrink together. */
  private Stream<S> lighter() {
    S script = best.script();
    long[] numbers = script.numbers();
    Stream<S> whole =
        Stream.concat(
            Stream.<LongUnaryOperator>of(n -> 0, Long::signum, n -> n / 2).map(script::mapNumbers),
            JUST_TOO_WIDE.stream().map(to -> script.mapNumbers(n -> Math.abs(n) < to ? n : to)));
    Stream<S> inParts =
        numbers.length > MOST_NUMBERS_FOR_PAIRS
            ? Stream.concat(
                Stream.of(script.moved(-numbers[numbers.length - 1])),
                Edits.stretches(numbers.length, (from, to) -> zeroed(script, from, to)))
            : IntStream.range(0, numbers.length)
                .boxed()
                .flatMap(i -> amountsOf(numbers[i]).flatMap(by -> lessened(script, i, by)));
    BigInteger weight = weight(script);
    // A great number must not be worn down one by one, so the gain has to be worth a sixteenth.
    BigInteger limit = weight.subtract(weight.shiftRight(4));
    return Stream.concat(whole, inParts).filter(other -> weight(other).compareTo(limit) < 0);
  }

  private S zeroed(S script, int from, int to) {
    long[] numbers = script.numbers();
    Arrays.fill(numbers, from, to, 0);
    return script.withNumbers(numbers);
  }

  private static Stream<Long> amountsOf(long number) {
    return Stream.of(number, number - Long.signum(number), number / 2)
        .filter(amount -> amount != 0)
        .distinct();
  }

  /**
   * Takes an amount off one number, and makes up for it in all the times or in one other number.
   */
  private Stream<S> lessened(S script, int index, long by) {
    S less = added(script, index, -by);
    return Stream.concat(
        Stream.of(script.moved(-by), less.moved(-by)),
        IntStream.range(0, script.numbers().length)
            .filter(other -> other != index)
            .boxed()
            .flatMap(other -> Stream.of(added(less, other, -by), added(less, other, by))));
  }

  private S added(S script, int index, long amount) {
    long[] numbers = script.numbers();
    numbers[index] = Times.moved(numbers[index], amount);
    return script.withNumbers(numbers);
  }

  private boolean bisectEach() {
    boolean progress = false;
    long[] numbers = best.script().numbers();
    for (int i = 0; i < numbers.length && !gaveUp(); i++) {
      long value = numbers[i];
      if (value == 0) {
        continue;
      }
      S script = best.script();
      int index = i;
      boolean repeated = Arrays.stream(numbers).filter(n -> n == value).count() > 1;
      progress |=
          (repeated && bisect(value, less -> script.mapNumbers(n -> n == value ? less : n)))
              || bisect(value, less -> added(script, index, less - value));
      numbers = best.script().numbers();
    }
    return progress;
  }

  /** Finds the number nearest to 0, on the side of the value, with which the case still fails. */
  private boolean bisect(long value, LongFunction<S> with) {
    if (take(with.apply(0))) {
      return true;
    }
    long passes = 0;
    long fails = value;
    while (Math.abs(fails - passes) > 1) {
      long middle = passes + (fails - passes) / 2;
      if (take(with.apply(middle))) {
        fails = middle;
      } else {
        passes = middle;
      }
    }
    // Where failing and passing numbers alternate, crumbs could be won for ever.
    return Math.abs(value - fails) > Math.abs(value) / 1_000;
  }

  /** Takes the first candidate that fails, and asks for new ones, until none does. */
  private boolean takeAll(Supplier<List<Stream<S>>> candidates) {
    boolean progress = false;
    while (!gaveUp()
        && candidates.get().stream().anyMatch(some -> some.anyMatch(it -> take(it) || gaveUp()))) {
      progress = true;
    }
    return progress;
  }

  private boolean take(S candidate) {
    if (!gaveUp() && patience.minusNanos(System.nanoTime() - started).isNegative()) {
      notSmallest = "shrinking ran out of time; raise --shrink-time to go on for longer";
    }
    Optional<Failing<S>> failing =
        gaveUp() || candidate.equals(best.script()) ? Optional.empty() : examiner.run(candidate);
    if (failing.isEmpty()) {
      return false;
    }
    Rule was = best.rule();
    Rule is = failing.get().rule();
    if (is == Rule.NO_HANG) {
      notSmallest = "a smaller one hung";
    }
    // A wrong answer may show in another way in a smaller case, but a crash is another fault.
    if (is != was && (is.isAboutConduct() || was.isAboutConduct())) {
      return false;
    }
    best = failing.get();
    return true;
  }

  /** The sum of the numbers' sizes, where a negative one is a little greater than its opposite. */
  private static BigInteger weight(Script<?> script) {
    return LongStream.of(script.numbers())
        .mapToObj(n -> BigInteger.valueOf(n).abs().shiftLeft(1).add(BigInteger.valueOf(n >>> 63)))
        .reduce(BigInteger.ZERO, BigInteger::add);
  }
}
