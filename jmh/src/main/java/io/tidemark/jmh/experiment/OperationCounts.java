package io.tidemark.jmh.experiment;

import java.util.ArrayList;
import java.util.List;

/**
 * What a strategy does to its manager in one batch of 1,000 ordered records, one a millisecond,
 * under default settings: the mean over a stream's batches after its first. Immutable.
 *
 * @param managerCalls calls that reach the manager's shared state
 * @param atomicOperations loads, stores, compare-and-sets and adds on that state
 * @param readModifyWrites the compare-and-sets and adds among those
 */
public record OperationCounts(
    String strategy,
    double updates,
    double advances,
    double managerCalls,
    double atomicOperations,
    double readModifyWrites) {

  /** Counts them on an instrumented copy of the real classes. The timed ones stay untouched. */
  public static List<OperationCounts> of(List<String> strategies) {
    try {
      var probe =
          new CountingClassLoader()
              .loadClass(OperationProbe.class.getName())
              .getMethod("count", String.class);
      var counts = new ArrayList<OperationCounts>();
      for (String strategy : strategies) {
        counts.add((OperationCounts) probe.invoke(null, strategy));
      }
      return List.copyOf(counts);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("could not count operations", e);
    }
  }
}
