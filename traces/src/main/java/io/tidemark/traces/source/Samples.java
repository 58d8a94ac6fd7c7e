package io.tidemark.traces.source;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The votes by which the readers judge a file from its first rows. */
public final class Samples {
  private Samples() {}

  /** Returns whether there are values, and at least half of them are of this kind. */
  public static <T> boolean most(List<T> values, Predicate<T> kind) {
    return !values.isEmpty() && 2 * values.stream().filter(kind).count() >= values.size();
  }

  /** Returns the value that occurs most often, and on a tie the first. */
  public static <T> Optional<T> commonest(Stream<T> values) {
    Map<T, Integer> counts = new LinkedHashMap<>();
    values.forEach(value -> counts.merge(value, 1, Integer::sum));
    return counts.entrySet().stream().max(Map.Entry.comparingByValue()).map(Map.Entry::getKey);
  }
}
