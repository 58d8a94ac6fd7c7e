package io.tidemark.conformance;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The changed copies of a list that shrinking tries. */
final class Edits {
  private static final int MOST_OF_ONE_LENGTH = 64;

  private Edits() {}

  /** Returns the list without a stretch, for each of its {@link #stretches}. */
  static <T> Stream<List<T>> withoutAStretch(List<T> list) {
    return stretches(list.size(), (from, to) -> spliced(list, from, to, List.of()));
  }

  /** Edits the whole, each half, and so on down to each element, or to a sample of many. */
  static <T> Stream<T> stretches(int size, BiFunction<Integer, Integer, T> edit) {
    Stream.Builder<int[]> stretches = Stream.builder();
    for (int length = size; length > 0; length /= 2) {
      for (int from = 0; from < size; from += Math.max(length, size / MOST_OF_ONE_LENGTH)) {
        stretches.add(new int[] {from, Math.min(size, from + length)});
      }
    }
    return stretches.build().map(stretch -> edit.apply(stretch[0], stretch[1]));
  }

  /** Returns the list with one element replaced by one of its variants, for each of those. */
  static <T> Stream<List<T>> withAVariant(List<T> list, Function<T, Stream<T>> variants) {
    return IntStream.range(0, list.size())
        .boxed()
        .flatMap(i -> variants.apply(list.get(i)).map(it -> spliced(list, i, i + 1, List.of(it))));
  }

  /** Returns the list with other elements in place of those from one index up to another. */
  static <T> List<T> spliced(List<T> list, int from, int to, List<T> others) {
    List<T> copy = new ArrayList<>(list.subList(0, from));
    copy.addAll(others);
    copy.addAll(list.subList(to, list.size()));
    return copy;
  }
}
