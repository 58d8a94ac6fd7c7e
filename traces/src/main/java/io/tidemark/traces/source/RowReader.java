package io.tidemark.traces.source;

import java.io.IOException;

/** One pass over the rows of an {@link Rows}, on that source's thread. */
public interface RowReader {
  /** Fills the row that this reader was started with, or returns false at the end. */
  boolean next() throws IOException;
}
