package io.tidemark.traces.source;

import java.io.IOException;
import java.nio.file.Path;

/**
 * A file format that is not text. {@link java.util.ServiceLoader} finds the implementations, which
 * must be safe for any number of threads.
 */
public interface Format {
  /** Returns whether a file starts like this format, given its first bytes, one a character. */
  boolean recognises(String head);

  /**
   * Opens a regular file. What came packed or through a pipe has been copied to one, which is
   * removed when this returns.
   */
  Rows open(Path file, ReadOptions options) throws IOException;
}
