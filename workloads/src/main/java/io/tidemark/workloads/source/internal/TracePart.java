package io.tidemark.workloads.source.internal;

import io.tidemark.workloads.source.EventSource;
import io.tidemark.workloads.trace.ReadOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/**
 * One of the sources that make up a trace, not yet opened.
 *
 * @param name starts each message
 * @param fromPath the columns that its path gives: its own name, and each folder's NAME=VALUE
 */
public record TracePart(String name, Map<String, String> fromPath, Opener opener) {
  private static final String FILE_COLUMN = "_file";

  public interface Opener {
    EventSource open(ReadOptions options) throws IOException;
  }

  public TracePart(String name, Opener opener) {
    this(name, Map.of(), opener);
  }

  public static TracePart of(Path file) {
    Map<String, String> columns = new HashMap<>(Map.of(FILE_COLUMN, file.toString()));
    for (int i = 0; i < file.getNameCount() - 1; i++) {
      String[] pair = file.getName(i).toString().split("=", 2);
      if (pair.length == 2) {
        columns.put(pair[0], pair[1]);
      }
    }
    return new TracePart(file.toString(), columns, options -> Sources.open(file, options));
  }
}
