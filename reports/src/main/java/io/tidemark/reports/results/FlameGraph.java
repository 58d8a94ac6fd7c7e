package io.tidemark.reports.results;

import io.tidemark.jmh.results.StoredRun;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;

/** A flame graph, in a file named relative to the results. */
public record FlameGraph(String strategy, String event, String file) {
  /**
   * Whether the file exists inside the folder. Results can come from anywhere and name anything.
   */
  public boolean isIn(Path folder) {
    try {
      Path path = folder.resolve(file);
      return !Path.of(file).isAbsolute()
          && !file.contains("..")
          && Files.isRegularFile(path)
          && path.toRealPath().startsWith(folder.toRealPath());
    } catch (IOException | InvalidPathException e) {
      return false;
    }
  }

  static FlameGraph of(StoredRun.FlameGraph stored) {
    return new FlameGraph(stored.strategy(), stored.event(), stored.file());
  }
}
