package io.tidemark.traces.source;

import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a source, cut into chunks so that all cores can read them. It belongs to one thread.
 */
public interface Chunks {
  /** Some rows, which any thread may read, any number of times. */
  interface Chunk {
    /** Returns a number that its rows do not exceed. */
    long mostRows();

    /**
     * Reads the rows just as the source would. If this fails the cut may have been in a row, and
     * the reading must go on with {@link Chunks#rest}.
     */
    RowReader read(Row row) throws IOException;

    /** The same, but it may fail on anything unusual, for the sake of speed. */
    default RowReader readPlain(Row row) throws IOException {
      return read(row);
    }
  }

  /** Returns the next chunk, or null if no more can be cut. */
  @Nullable Chunk next();

  /** Reads on to the source's end, from the start of the last chunks that were cut. */
  RowReader rest(List<Chunk> last, Row row) throws IOException;
}
