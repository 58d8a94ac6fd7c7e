package io.tidemark.conformance;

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

/** Makes a failing case smaller for as long as it still fails: its steps, then its numbers. */
final class Shrinker<S extends Script<S>> {
  private static final Duration PATIENCE = Duration.ofSeconds(20);

  /** Moves that involve two numbers are too many to try on a longer case. */
  private static final int MOST_NUMBERS_FOR_PAIRS = 16;

  /** The first integers that a float, an int and a double cannot hold. Bisection misses them. */
  private static final List<Long> JUST_TOO_WIDE = List.of((1L << 24) + 1, 1L << 31, (1L << 53) + 1);

  private final Examiner<S> examiner;
  private final long deadline = System.nanoTime() + PATIENCE.toNanos();
  private Failing<S> best;
  private boolean gaveUp;

  Shrinker(Examiner<S> examiner, Failing<S> found) {
    this.examiner = examiner;
    this.best = found;
  }

  Failing<S> shrink() {
    boolean progress = true;
    while (progress && !gaveUp) {
      takeAll(() -> best.script().simpler());
      progress = takeAll(() -> List.of(lighter())) || bisectEach();
    }
    return best;
  }

  /** Whether a smaller case may exist, since time ran out or the subject hung. */
  boolean gaveUp() {
    return gaveUp;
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
                Edits.stretches(numbers.length).stream().map(it -> zeroed(script, it)))
            : IntStream.range(0, numbers.length)
                .boxed()
                .flatMap(i -> amountsOf(numbers[i]).flatMap(by -> lessened(script, i, by)));
    BigInteger weight = weight(script);
    // A great number must not be worn down one by one, so the gain has to be worth a sixteenth.
    BigInteger limit = weight.subtract(weight.shiftRight(4));
    return Stream.concat(whole, inParts).filter(other -> weight(other).compareTo(limit) < 0);
  }

  private S zeroed(S script, Edits.Stretch stretch) {
    long[] numbers = script.numbers();
    Arrays.fill(numbers, stretch.from(), stretch.to(), 0);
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
    for (int i = 0; i < numbers.length && !gaveUp; i++) {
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
    while (!gaveUp
        && candidates.get().stream().anyMatch(some -> some.anyMatch(it -> take(it) || gaveUp))) {
      progress = true;
    }
    return progress;
  }

  private boolean take(S candidate) {
    gaveUp |= System.nanoTime() - deadline > 0;
    Optional<Failing<S>> failing =
        gaveUp || candidate.equals(best.script()) ? Optional.empty() : examiner.run(candidate);
    if (failing.isEmpty()) {
      return false;
    }
    Rule was = best.breach().rule();
    Rule is = failing.get().breach().rule();
    gaveUp = is == Rule.NO_HANG;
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
