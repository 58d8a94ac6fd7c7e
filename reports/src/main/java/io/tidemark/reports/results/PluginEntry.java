package io.tidemark.reports.results;

import io.tidemark.jmh.results.StoredRun;

/**
 * A user's strategy that took part in a run.
 *
 * @param approximate whether its provider said that it may differ from the reference
 * @param jar the file's name, without its folder
 */
public record PluginEntry(String name, boolean approximate, String jar) {
  static PluginEntry of(StoredRun.Plugin stored) {
    return new PluginEntry(stored.name(), stored.approximate(), stored.jar());
  }
}
