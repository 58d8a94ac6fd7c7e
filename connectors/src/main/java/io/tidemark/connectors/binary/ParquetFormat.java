package io.tidemark.connectors.binary;

import io.tidemark.traces.source.Format;
import io.tidemark.traces.source.ReadOptions;
import io.tidemark.traces.source.Rows;
import io.tidemark.traces.source.TraceException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.apache.parquet.crypto.ParquetCryptoRuntimeException;

/**
 * Apache Parquet. Past the first rows only the chosen fields are read, and the heap holds one page
 * of each. Safe for any number of threads.
 */
public final class ParquetFormat implements Format {
  static final String NAME = "Parquet";

  /** A table may have a column named PAR1. A file that is still open may hold nothing more. */
  private static final Pattern START =
      Pattern.compile("PAR1(\\z|.{0,16}[\\x00-\\x08\\x15-\\x19])", Pattern.DOTALL);

  /** For {@link java.util.ServiceLoader}. */
  public ParquetFormat() {}

  @Override
  public boolean recognises(String head) {
    return START.matcher(head).lookingAt();
  }

  @Override
  public Rows open(Path path, ReadOptions options) throws IOException {
    MappedFile file = new MappedFile(path);
    try {
      return BinaryRows.explained(NAME, () -> new ParquetRows(file, options));
    } catch (TraceException e) {
      file.close();
      throw e.getCause() instanceof ParquetCryptoRuntimeException
          ? new TraceException("this is an encrypted Parquet file; decrypt it first", e)
          : e;
    }
  }
}
