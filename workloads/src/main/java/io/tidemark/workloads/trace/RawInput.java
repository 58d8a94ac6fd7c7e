package io.tidemark.workloads.trace;

import java.io.IOException;
import java.io.InputStream;

/** A file's or a pipe's bytes, counted, with the last four remembered for {@link GzipInput}. */
final class RawInput extends InputStream {
  private final InputStream in;
  private long count;
  private int lastFour;

  RawInput(InputStream in) {
    this.in = in;
  }

  long count() {
    return count;
  }

  /** The last four bytes read, as a little-endian number. */
  int lastFour() {
    return lastFour;
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return readNBytes(one, 0, 1) == 0 ? -1 : one[0] & 0xFF;
  }

  @Override
  public int read(byte[] buffer, int offset, int length) throws IOException {
    int read = in.read(buffer, offset, length);
    for (int i = Math.max(0, read - 4); i < read; i++) {
      lastFour = (lastFour >>> 8) | (buffer[offset + i] << 24);
    }
    count += Math.max(0, read);
    return read;
  }

  /** Never 0: gzip takes that for the end of the archive, but it may be a pause in a pipe. */
  @Override
  public int available() {
    return 1;
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
