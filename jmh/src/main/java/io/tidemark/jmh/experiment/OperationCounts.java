package io.tidemark.jmh.experiment;

import io.tidemark.jmh.results.RunResult.Operations;
import io.tidemark.strategies.plugin.Plugin;
import io.tidemark.strategies.plugin.PluginJar;
import io.tidemark.strategies.plugin.Plugins;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Counts what strategies do to their manager. Safe from any thread. */
public final class OperationCounts {
  private OperationCounts() {}

  /**
   * Counts on an instrumented copy of the real classes, so the timed ones stay untouched. A name
   * may be that of one of these plug-ins, whose jars are loaded anew.
   */
  public static List<Operations> of(List<String> strategies, Plugins plugins) {
    try {
      var probe =
          new CountingClassLoader()
              .loadClass(OperationProbe.class.getName())
              .getMethod("count", String.class, List.class);
      var counts = new ArrayList<Operations>();
      for (String strategy : strategies) {
        List<Path> jar =
            plugins.find(strategy).flatMap(Plugin::jar).map(PluginJar::path).stream().toList();
        counts.add((Operations) probe.invoke(null, strategy, jar));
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
