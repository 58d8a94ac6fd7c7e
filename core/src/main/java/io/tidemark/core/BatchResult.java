package io.tidemark.core;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.RandomAccess;
import java.util.function.ToLongFunction;

/**
 * What a {@link BatchStrategy} found in one batch. The caller creates one and passes it to every
 * call, which overwrites it. It grows to the largest batch seen and then allocates nothing.
 *
 * <p>Indexes count from the start of the batch, not of the array that it is a slice of. An instance
 * belongs to one thread at a time.
 *
 * <pre>{@code
 * for (int i = result.nextLate(0); i >= 0; i = result.nextLate(i + 1)) { ... }
 * }</pre>
 */
public final class BatchResult {
  // One bit a record, and a spare word so that markLate(first, mask) may always write two.
  private long[] lateBits = new long[2];
  private long[] extractedTimes = {};
  private long[] workspace = {};
  private int size;
  private int lateCount;
  private int futureCount;
  private int updates;
  private int advances;

  /** Creates the result of an empty batch. */
  public BatchResult() {}

  /** Returns the number of records in the batch. */
  public int size() {
    return size;
  }

  /** Returns how many records were judged late. */
  public int lateCount() {
    return lateCount;
  }

  /** Returns how many records the future guard set aside. */
  public int futureCount() {
    return futureCount;
  }

  /** Returns how many updates the strategy made on its manager. */
  public int updates() {
    return updates;
  }

  /** Returns how many of those updates moved the watermark. */
  public int advances() {
    return advances;
  }

  /** Returns whether the record at {@code index} was judged late. */
  public boolean isLate(int index) {
    Objects.checkIndex(index, size);
    return (lateBits[index >>> 6] >>> index & 1) != 0;
  }

  /** Returns the index of the first late record at or after {@code index}, or -1 if none is. */
  public int nextLate(int index) {
    if (index < 0) {
      throw new IndexOutOfBoundsException("negative index: " + index);
    }
    if (index >= size || lateCount == 0) {
      return -1;
    }
    int word = index >>> 6;
    long bits = lateBits[word] & (-1L << index);
    while (bits == 0) {
      if (++word > size >>> 6) {
        return -1;
      }
      bits = lateBits[word];
    }
    return (word << 6) + Long.numberOfTrailingZeros(bits);
  }

  /**
   * Writes a filter: one bit a record, set if the record is to be processed under this policy. That
   * is every record but the late ones under {@link LatePolicy#DROP}. A null, untimed or future
   * record is never late, and so is kept. The bits are laid out as by {@link #writeLateMask}.
   *
   * @return how many records are kept
   */
  public int writeKeepMask(LatePolicy policy, ByteBuffer bitmap, long bitOffset) {
    boolean drops = policy.lateVerdict() == Verdict.LATE_DROP;
    Bitmaps.write(lateBits, size, drops ? -1 : 0, -1, bitmap, bitOffset);
    return drops ? size - lateCount : size;
  }

  /**
   * Writes one bit a record, set if it was judged late, in the bit order of {@link TimeColumn}. The
   * buffer's other bits, position and limit stay as they are, and nothing is allocated.
   *
   * @param bitOffset how many bits lie between the buffer's position and the first record's bit
   * @return how many records were late
   * @throws IndexOutOfBoundsException if the bits do not fit; nothing has been written
   * @throws java.nio.ReadOnlyBufferException if the buffer is read-only
   */
  public int writeLateMask(ByteBuffer bitmap, long bitOffset) {
    Bitmaps.write(lateBits, size, -1, 0, bitmap, bitOffset);
    return lateCount;
  }

  /** For strategies: starts a batch of {@code records} records, none of them late. */
  public void begin(int records) {
    if (records < 0) {
      throw new IllegalArgumentException("a batch size must not be negative: " + records);
    }
    int words = (records >>> 6) + 2;
    if (words > lateBits.length) {
      lateBits = new long[Math.max(words, lateBits.length + lateBits.length / 2)];
    } else if (lateCount != 0) {
      lateBits[0] = 0;
      if (size > Long.SIZE) { // Starting a loop would cost a small batch a tenth of its time.
        Arrays.fill(lateBits, 1, (size >>> 6) + 1, 0);
      }
    }
    size = records;
    lateCount = 0;
  }

  /**
   * For strategies: marks a record as late. For speed nothing is checked: an index outside the
   * batch, or one marked twice, leaves this result wrong for later batches too.
   */
  public void markLate(int index) {
    lateBits[index >>> 6] |= 1L << index;
    lateCount++;
  }

  /**
   * For strategies: marks record {@code first + k} as late for each bit k that is set in {@code
   * mask}, without a branch. It is as unchecked as {@link #markLate(int)}.
   */
  public void markLate(int first, long mask) {
    int word = first >>> 6;
    lateBits[word] |= mask << first;
    // Two shifts, since one by 64 would be a shift by 0.
    lateBits[word + 1] |= mask >>> 1 >>> ~first;
    lateCount += Long.bitCount(mask);
  }

  /**
   * For strategies: takes back the mark, if it has one, of record {@code first + k} for each bit k
   * that is set in {@code masks}, which cover {@code count} records.
   *
   * @throws IllegalArgumentException if {@code first} is not a multiple of 64
   */
  public void unmarkLate(int first, int count, long[] masks) {
    Objects.checkFromIndexSize(first, count, size);
    if (first % Long.SIZE != 0) {
      throw new IllegalArgumentException("first must be a multiple of 64: " + first);
    }
    long[] bits = lateBits;
    int start = first >>> 6;
    int unmarked = 0;
    for (int word = 0, words = Bitmaps.words(count); word < words; word++) {
      unmarked += Long.bitCount(bits[start + word] & masks[word]);
      bits[start + word] &= ~masks[word];
    }
    lateCount -= unmarked;
  }

  /**
   * For strategies: returns an array of at least {@code length} values to work in during this
   * batch. It holds whatever was left in it, and is allocated anew only when it is too short.
   */
  public long[] workspace(int length) {
    if (length > workspace.length) {
      workspace = new long[Math.max(length, workspace.length + workspace.length / 2)];
    }
    return workspace;
  }

  /** For strategies: ends the batch. */
  public void end(int updates, int advances, int futureCount) {
    this.updates = updates;
    this.advances = advances;
    this.futureCount = futureCount;
  }

  /** Copies the records' times to the start of an array that the next call reuses. */
  <T> long[] extract(List<? extends T> records, ToLongFunction<? super T> timeOf) {
    int count = records.size();
    if (count > extractedTimes.length) {
      extractedTimes = new long[Math.max(count, extractedTimes.length + extractedTimes.length / 2)];
    }
    long[] times = extractedTimes;
    if (records instanceof RandomAccess) {
      for (int i = 0; i < count; i++) {
        times[i] = timeOf.applyAsLong(records.get(i));
      }
    } else {
      int i = 0;
      for (T record : records) {
        times[i++] = timeOf.applyAsLong(record);
      }
    }
    return times;
  }
}
