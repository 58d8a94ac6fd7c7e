package io.tidemark.reports.internal.check;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The changed copies of a list that shrinking tries. */
public final class Edits {
  private Edits() {}

  /** Returns the list without a stretch: the whole, each half, and so on down to each element. */
  public static <T> Stream<List<T>> withoutAStretch(List<T> list) {
    int size = list.size();
    return Stream.iterate(size, length -> length > 0, length -> length / 2)
        .flatMap(
            length ->
                Stream.iterate(0, from -> from < size, from -> from + length)
                    .map(from -> spliced(list, from, Math.min(size, from + length), List.of())));
  }

  /** Returns the list with one element replaced by one of its variants, for each of those. */
  public static <T> Stream<List<T>> withAVariant(List<T> list, Function<T, Stream<T>> variants) {
    return IntStream.range(0, list.size())
        .boxed()
        .flatMap(i -> variants.apply(list.get(i)).map(it -> spliced(list, i, i + 1, List.of(it))));
  }

  /** Returns the list with other elements in place of those from one index up to another. */
  public static <T> List<T> spliced(List<T> list, int from, int to, List<T> others) {
    List<T> copy = new ArrayList<>(list.subList(0, from));
    copy.addAll(others);
    copy.addAll(list.subList(to, list.size()));
    return copy;
  }
}
