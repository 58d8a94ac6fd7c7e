package io.tidemark.traces.source;

import java.io.IOException;
import java.util.Map;

/** A file, stream or topic that holds records, not yet opened. */
public interface Source {
  /** Returns its name, which starts each message about it. */
  String name();

  /**
   * Opens it, for the caller to close. Failures that the user can mend are {@link TraceException}s.
   */
  Rows open(ReadOptions options) throws IOException;

  /** Returns the columns that have one value for all its rows, such as the name of its file. */
  default Map<String, String> pathColumns() {
    return Map.of();
  }

  /** Returns its size in bytes, or 0 if that is not known. */
  default long size() throws IOException {
    return 0;
  }
}
