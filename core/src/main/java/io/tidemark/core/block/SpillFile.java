package io.tidemark.core.block;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Keeps pages of numbers: the first few megabytes in memory, and the rest in a temporary file that
 * {@link #close} removes. Any number of threads may write and read. A failure of the file is an
 * {@link UncheckedIOException}.
 */
public final class SpillFile implements AutoCloseable {
  /*
   * A column is stored as its least value, and each value's distance from that in as few bytes as
   * the greatest distance needs. So a page of times takes two to four bytes a record, and a column
   * that is not in use, or only counts up, takes none.
   */

  private static final int KEPT_BYTES = 4 << 20;
  private static final byte COUNTS_UP = -1;
  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  /** Columns that were written together. Immutable. */
  public static final class Page {
    private final int rows;
    private final int length;
    private final long position;
    private final byte @Nullable [] kept;

    private Page(int rows, int length, long position, byte @Nullable [] kept) {
      this.rows = rows;
      this.length = length;
      this.position = position;
      this.kept = kept;
    }
  }

  private static final ThreadLocal<byte[]> LOADED = ThreadLocal.withInitial(() -> new byte[0]);

  private @Nullable FileChannel channel;
  private byte[] packed = {};
  private long written;

  /** Touches no disk yet. */
  public SpillFile() {}

  /** Stores the first {@code rows} values of each column. */
  public synchronized Page write(int rows, long[]... columns) {
    int most = columns.length * (rows + 2) * Long.BYTES + Long.BYTES;
    packed = packed.length < most ? new byte[most] : packed;
    int length = 0;
    for (long[] column : columns) {
      length = pack(column, rows, packed, length);
    }
    length += Long.BYTES; // Each value is read as eight bytes.
    long position = written - KEPT_BYTES;
    written += length;
    if (position < 0) {
      return new Page(rows, length, position, Arrays.copyOf(packed, length));
    }
    try {
      for (ByteBuffer bytes = ByteBuffer.wrap(packed, 0, length); bytes.hasRemaining(); ) {
        channel().write(bytes, position + bytes.position());
      }
    } catch (IOException e) {
      String cause = "cannot write a temporary file (" + e.getMessage() + "); set -Djava.io.tmpdir";
      throw new UncheckedIOException(new IOException(cause, e));
    }
    return new Page(rows, length, position, null);
  }

  /** Fills the columns, which must be as many as were written, and returns the number of rows. */
  public int read(Page page, long[]... columns) {
    byte[] bytes = page.kept == null ? load(page) : page.kept;
    int at = 0;
    for (long[] column : columns) {
      at = unpack(bytes, at, column, page.rows);
    }
    return page.rows;
  }

  @Override
  public synchronized void close() {
    try {
      if (channel != null) {
        channel.close();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private synchronized FileChannel channel() throws IOException {
    if (channel == null) {
      Path file = Files.createTempFile("tidemark-", ".spill");
      channel = FileChannel.open(file, READ, WRITE, DELETE_ON_CLOSE);
    }
    return channel;
  }

  private byte[] load(Page page) {
    if (LOADED.get().length < page.length) {
      LOADED.set(new byte[2 * page.length]);
    }
    ByteBuffer bytes = ByteBuffer.wrap(LOADED.get(), 0, page.length);
    try {
      while (bytes.hasRemaining()) {
        if (channel().read(bytes, page.position + bytes.position()) < 0) {
          throw new EOFException("the temporary file was cut short");
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.array();
  }

  private static int pack(long[] column, int rows, byte[] bytes, int start) {
    if (rows > 1 && (countsUp(column, rows, 0) || countsUp(column, rows, 1))) {
      LONGS.set(bytes, start, column[0]);
      bytes[start + Long.BYTES] = column[0] == column[1] ? 0 : COUNTS_UP;
      return start + Long.BYTES + 1;
    }
    long least = Long.MAX_VALUE;
    long greatest = Long.MIN_VALUE;
    for (int i = 0; i < rows; i++) {
      least = Math.min(least, column[i]);
      greatest = Math.max(greatest, column[i]);
    }
    int width = Long.BYTES - Long.numberOfLeadingZeros(greatest - least) / Byte.SIZE;
    LONGS.set(bytes, start, least);
    bytes[start + Long.BYTES] = (byte) width;
    int at = start + Long.BYTES + 1;
    for (int i = 0; i < rows && width > 0; i++, at += width) {
      LONGS.set(bytes, at, column[i] - least);
    }
    return at;
  }

  private static boolean countsUp(long[] column, int rows, int step) {
    int i = 1;
    while (i < rows && column[i] - column[i - 1] == step) {
      i++;
    }
    return i == rows;
  }

  private static int unpack(byte[] bytes, int start, long[] column, int rows) {
    long least = (long) LONGS.get(bytes, start);
    int width = bytes[start + Long.BYTES];
    int at = start + Long.BYTES + 1;
    if (width <= 0) {
      count(column, rows, least, -width);
      return at;
    }
    spread(bytes, at, width, least, column, rows);
    return at + width * rows;
  }

  // Each loop has a method of its own, which the JIT compiles early and only once.
  private static void count(long[] column, int rows, long first, int step) {
    long value = first;
    for (int i = 0; i < rows; i++, value += step) {
      column[i] = value;
    }
  }

  private static void spread(
      byte[] bytes, int start, int width, long least, long[] column, int rows) {
    long mask = -1L >>> (Long.SIZE - Byte.SIZE * width);
    for (int i = 0, at = start; i < rows; i++, at += width) {
      column[i] = least + ((long) LONGS.get(bytes, at) & mask);
    }
  }
}
