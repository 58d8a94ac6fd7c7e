package io.tidemark.workloads.trace;

import java.io.EOFException;
import java.io.IOException;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;

/** Unpacks gzip, and says so when the archive is cut short or damaged. */
final class GzipInput extends GZIPInputStream {
  private final RawInput packed;

  private GzipInput(RawInput packed) throws IOException {
    super(packed, 1 << 16);
    this.packed = packed;
  }

  static GzipInput open(RawInput packed) throws IOException {
    try {
      return new GzipInput(packed);
    } catch (EOFException | ZipException e) {
      throw explain(e);
    }
  }

  @Override
  public int read(byte[] buffer, int offset, int length) throws IOException {
    try {
      int count = super.read(buffer, offset, length);
      // The JDK ends without a word at a broken header after the first member. A whole archive
      // ends with the size of its last member.
      if (count < 0 && (packed.read() >= 0 || packed.lastFour() != (int) inf.getBytesWritten())) {
        throw new ZipException("unreadable data follows a whole part");
      }
      return count;
    } catch (EOFException | ZipException e) {
      throw explain(e);
    }
  }

  private static TraceException explain(IOException cause) {
    return new TraceException(
        cause instanceof EOFException
            ? "the gzip archive is cut short (truncated); copy or export it again"
            : "the gzip archive is damaged: " + cause.getMessage(),
        cause);
  }
}
