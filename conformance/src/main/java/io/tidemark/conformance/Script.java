package io.tidemark.conformance;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.function.LongUnaryOperator;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * One case: how a subject is set up, and the steps that it is then given. Immutable.
 *
 * @param <S> the implementing type
 */
interface Script<S extends Script<S>> {
  List<?> steps();

  /** Returns the case with only its first steps. */
  S firstSteps(int count);

  /**
   * Returns cases with fewer or plainer steps, the boldest first. Taking one that differs from this
   * again and again must come to an end. The streams are not joined, because a flatMap within a
   * flatMap is not lazy, and the variants of a long batch would fill the heap.
   */
  List<Stream<S>> simpler();

  /** Returns the case with each of its numbers replaced, visiting them in a fixed order. */
  S mapNumbers(LongUnaryOperator change);

  /** Returns the case at another place in time, where every verdict is the same. */
  S moved(long by);

  /** Returns cases in which one more setting has its default. */
  default Stream<S> withOneMoreDefault() {
    return Stream.empty();
  }

  /** Returns the setup and then each step, for a reader. */
  List<String> words();

  /** Returns the setup and then each step, as requests of the protocol. */
  List<ObjectNode> requests();

  /** Returns the numbers in the order of {@link #mapNumbers}. */
  default long[] numbers() {
    LongStream.Builder numbers = LongStream.builder();
    mapNumbers(
        number -> {
          numbers.add(number);
          return number;
        });
    return numbers.build().toArray();
  }

  /** Returns the case with other {@link #numbers}. */
  default S withNumbers(long[] numbers) {
    var next = LongStream.of(numbers).iterator();
    return mapNumbers(old -> next.nextLong());
  }
}
