package io.tidemark.jmh.experiment;

import io.tidemark.strategies.plugin.Plugin;
import io.tidemark.strategies.plugin.PluginJar;
import io.tidemark.strategies.plugin.Plugins;
import java.nio.file.Path;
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
    return of(strategies, Plugins.none());
  }

  /** The same, where a name may be that of one of these plug-ins, whose jars are loaded anew. */
  public static List<OperationCounts> of(List<String> strategies, Plugins plugins) {
    try {
      var probe =
          new CountingClassLoader()
              .loadClass(OperationProbe.class.getName())
              .getMethod("count", String.class, List.class);
      var counts = new ArrayList<OperationCounts>();
      for (String strategy : strategies) {
        List<Path> jar =
            plugins.find(strategy).flatMap(Plugin::jar).map(PluginJar::path).stream().toList();
        counts.add((OperationCounts) probe.invoke(null, strategy, jar));
      }
      return List.copyOf(counts);
    } catch (ReflectiveOperationException e) {
      // The copy of the library has a PluginException of its own.
      if (e.getCause() instanceof IllegalArgumentException refusal) {
        throw refusal;
      }
      throw new IllegalStateException("could not count operations", e);
    }
  }
}
