package io.tidemark.core;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.ReadOnlyBufferException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Moves bits between words and a buffer in Arrow's bit order, at any bit of the buffer. */
final class Bitmaps {
  // Arrow's bit order is that of little-endian words, whatever order the buffer is set to.
  private static final VarHandle WORD =
      MethodHandles.byteBufferViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final VarHandle ARRAY_WORD =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private Bitmaps() {}

  /** Returns how many words hold this many bits. */
  static int words(int bits) {
    return (bits + Long.SIZE - 1) >>> 6;
  }

  /** Returns the absolute index of the bit {@code offset} past the position, if the bits fit. */
  static long locate(ByteBuffer bitmap, long offset, int count) {
    long held = (long) Byte.SIZE * bitmap.remaining();
    if (offset < 0 || count > held - offset) {
      throw new IndexOutOfBoundsException(
          "the bitmap holds %s bits, so not %s from offset %s".formatted(held, count, offset));
    }
    return (long) Byte.SIZE * bitmap.position() + offset;
  }

  /**
   * Fills words with the inverse of {@code count} bits, and zeros. No bitmap reads as all ones.
   *
   * @param scratch has room for one word more than {@code words} gets
   */
  static void readInverted(
      @Nullable ByteBuffer bitmap, long firstBit, int count, byte[] scratch, long[] words) {
    int length = words(count);
    if (bitmap == null || count == 0) {
      Arrays.fill(words, 0, length, 0);
      return;
    }
    // An array is read faster than a buffer, and past the last byte without a check.
    int shift = (int) firstBit & 7;
    bitmap.get((int) (firstBit >>> 3), scratch, 0, (shift + count + 7) >>> 3);
    for (int word = 0; word < length; word++) {
      long low = (long) ARRAY_WORD.get(scratch, word * Long.BYTES);
      words[word] = ~join(low, scratch[(word + 1) * Long.BYTES], shift);
    }
    words[length - 1] &= -1L >>> -count;
  }

  /**
   * Writes {@code count} bits, each {@code bit & and ^ xor}, and keeps every other bit.
   *
   * @param words the bits, followed by a spare word
   */
  static void write(long[] words, int count, long and, long xor, ByteBuffer bitmap, long offset) {
    long firstBit = locate(bitmap, offset, count);
    if (bitmap.isReadOnly()) {
      throw new ReadOnlyBufferException();
    }
    for (int done = 0; done < count; ) {
      long bits = (join(words[done >>> 6], words[(done >>> 6) + 1], done) & and) ^ xor;
      int index = (int) ((firstBit + done) >>> 3);
      int shift = (int) (firstBit + done) & 7;
      if (shift == 0 && count - done >= Long.SIZE) {
        WORD.set(bitmap, index, bits);
        done += Long.SIZE;
      } else {
        int taken = Math.min(Byte.SIZE - shift, count - done);
        int mask = ((1 << taken) - 1) << shift;
        bitmap.put(index, (byte) ((bitmap.get(index) & ~mask) | ((bits << shift) & mask)));
        done += taken;
      }
    }
  }

  /** Returns the 64 bits that start {@code shift % 64} bits into {@code low}. */
  private static long join(long low, long high, int shift) {
    // Two shifts, since one by 64 would be a shift by 0.
    return (low >>> shift) | (high << 1 << ~shift);
  }
}
