package io.tidemark.core;

import static io.tidemark.core.EventTime.NO_TIME;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.LongBuffer;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A batch as a columnar engine holds it: 64-bit event times in a buffer, and perhaps a validity
 * bitmap. The caller creates one, and points it at each batch with {@code wrap}, which neither
 * copies nor allocates. An instance belongs to one thread at a time.
 *
 * <p>A buffer may be on the heap or direct, read-only, unaligned and in either byte order. Offsets
 * count from its position, and the batch must end within its limit. Its position, limit, mark,
 * order and contents are never changed. The column refers to the buffers until the next {@code
 * wrap}.
 *
 * <p>The fastest source is in the machine's byte order, and is a {@code LongBuffer} or a {@code
 * ByteBuffer} that is used again and again. Another {@code ByteBuffer} object for each batch costs
 * a second copy.
 *
 * <p>The bitmap is in Arrow's order: bit k is bit {@code k % 8} of byte {@code k / 8}, counted from
 * the least significant, and 0 means null. A null is a record without event time, whatever value
 * lies under it. So is a value of {@link EventTime#NO_TIME}.
 */
public final class TimeColumn {
  private static final LongBuffer NO_TIMES = LongBuffer.allocate(0);

  private final LongCopier copier = new LongCopier();
  private long[] times = {};
  private long[] nulls = {};
  private byte[] validityBytes = {};

  // The batch is in bytes if that is set, and otherwise in longs. start is an index into it.
  private @Nullable ByteBuffer bytes;
  private LongBuffer longs = NO_TIMES;
  private ByteOrder order = ByteOrder.nativeOrder();
  private int start;
  private int size;
  private @Nullable ByteBuffer validity;
  private long firstBit;

  /** Creates an empty column. */
  public TimeColumn() {}

  /**
   * Points this column at the buffer's remaining bytes, with no nulls, and returns it.
   *
   * @throws IllegalArgumentException if they are not a whole number of times
   */
  public TimeColumn wrap(ByteBuffer values) {
    if (values.remaining() % Long.BYTES != 0) {
      throw new IllegalArgumentException(
          "the buffer has " + values.remaining() + " bytes left, which is not a multiple of 8");
    }
    return wrap(values, 0, values.remaining() / Long.BYTES);
  }

  /** Does {@link #wrap(ByteBuffer, int, int, ByteBuffer, long)} for a batch with no nulls. */
  public TimeColumn wrap(ByteBuffer values, int offset, int length) {
    return wrap(values, offset, length, null, 0);
  }

  /**
   * Points this column at {@code length} times, read in the byte order that the buffer has now, and
   * returns it.
   *
   * @param offset how many times, not bytes, lie between the buffer's position and the batch
   * @param validity one bit a record, or null if no record is null
   * @param bitOffset how many bits lie between the bitmap's position and the first record's bit
   * @throws IndexOutOfBoundsException if a buffer is too short; nothing has changed
   */
  public TimeColumn wrap(
      ByteBuffer values, int offset, int length, @Nullable ByteBuffer validity, long bitOffset) {
    checkSlice(offset, length, values.remaining() / Long.BYTES);
    setValidity(validity, bitOffset, length);
    bytes = values;
    longs = NO_TIMES;
    order = values.order();
    start = values.position() + offset * Long.BYTES;
    size = length;
    return this;
  }

  /** Points this column at the buffer's remaining times, with no nulls, and returns it. */
  public TimeColumn wrap(LongBuffer values) {
    return wrap(values, 0, values.remaining());
  }

  /** Does {@link #wrap(LongBuffer, int, int, ByteBuffer, long)} for a batch with no nulls. */
  public TimeColumn wrap(LongBuffer values, int offset, int length) {
    return wrap(values, offset, length, null, 0);
  }

  /**
   * Does what {@link #wrap(ByteBuffer, int, int, ByteBuffer, long)} does, for a buffer of longs.
   */
  public TimeColumn wrap(
      LongBuffer values, int offset, int length, @Nullable ByteBuffer validity, long bitOffset) {
    checkSlice(offset, length, values.remaining());
    setValidity(validity, bitOffset, length);
    bytes = null;
    copier.forget();
    longs = values;
    start = values.position() + offset;
    size = length;
    return this;
  }

  private void setValidity(@Nullable ByteBuffer bitmap, long bitOffset, int length) {
    firstBit = bitmap == null ? 0 : Bitmaps.locate(bitmap, bitOffset, length);
    validity = bitmap;
  }

  private static void checkSlice(int offset, int length, int held) {
    if ((offset | length) < 0 || length > held - offset) {
      throw new IndexOutOfBoundsException(
          "the buffer holds %s times, so not %s from offset %s".formatted(held, length, offset));
    }
  }

  /** Returns the number of records. */
  public int size() {
    return size;
  }

  /** Returns whether the batch has a validity bitmap. */
  public boolean hasValidity() {
    return validity != null;
  }

  /**
   * For strategies: returns an array that starts with the times of {@code count} records from index
   * {@code from}, with {@link EventTime#NO_TIME} for each null. The caller may change it. The next
   * read reuses it, and allocates only if it is too short.
   *
   * @throws IndexOutOfBoundsException if the records are not within the batch, or a buffer's limit
   *     has been lowered into any part of the batch. So read before you change anything
   */
  public long[] readTimes(int from, int count) {
    long[] values = readValues(from, count);
    if (hasValidity()) {
      long[] masks = readNulls(from, count);
      for (int word = 0, words = Bitmaps.words(count); word < words; word++) {
        for (long bits = masks[word]; bits != 0; bits &= bits - 1) {
          values[word * Long.SIZE + Long.numberOfTrailingZeros(bits)] = NO_TIME;
        }
      }
    }
    return values;
  }

  /** For strategies: does {@link #readTimes}, but leaves whatever lies under the nulls. */
  public long[] readValues(int from, int count) {
    checkReadable(from, count);
    times = atLeast(times, count);
    if (bytes == null) {
      longs.get(start + from, times, 0, count);
    } else {
      copier.copy(bytes, order, start + from * Long.BYTES, times, count);
    }
    return times;
  }

  /**
   * For strategies: returns an array in which bit {@code k % 64} of word {@code k / 64} says that
   * record {@code from + k} is null. The last word's bits past {@code count} are 0. The array is
   * reused, and the records are checked, as by {@link #readTimes}.
   */
  public long[] readNulls(int from, int count) {
    checkReadable(from, count);
    nulls = atLeast(nulls, Bitmaps.words(count));
    if (validityBytes.length <= nulls.length * Long.BYTES) {
      validityBytes = new byte[(nulls.length + 1) * Long.BYTES];
    }
    Bitmaps.readInverted(validity, firstBit + from, count, validityBytes, nulls);
    return nulls;
  }

  private void checkReadable(int from, int count) {
    Objects.checkFromIndexSize(from, count, size);
    boolean whole =
        bytes == null ? start + size <= longs.limit() : start + size * Long.BYTES <= bytes.limit();
    if (!whole || (validity != null && firstBit + size > (long) Byte.SIZE * validity.limit())) {
      throw new IndexOutOfBoundsException("a buffer's limit was lowered after it was wrapped");
    }
  }

  private static long[] atLeast(long[] array, int length) {
    return length <= array.length
        ? array
        : new long[Math.max(length, array.length + array.length / 2)];
  }
}
