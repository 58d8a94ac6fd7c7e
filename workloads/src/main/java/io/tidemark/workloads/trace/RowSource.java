package io.tidemark.workloads.trace;

import java.io.IOException;

/** The records of one file format, as numbered columns of text. */
interface RowSource {
  /** Fills the row that this source was opened with, or returns false at the end. */
  boolean next() throws IOException;
}
