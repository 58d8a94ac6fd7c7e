package io.tidemark.strategies;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.core.TimeColumn;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.LongBuffer;
import java.util.Arrays;
import java.util.BitSet;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** Lays a batch out as a column, in a layout that its times choose, with rubbish all around. */
final class Columns {
  private static final ByteBuffer DIRECT = ByteBuffer.allocateDirect(1 << 18);

  private Columns() {}

  /**
   * Returns a plain column in which every record without a time is a null, over {@code rubbish}.
   */
  static TimeColumn withNulls(long[] times, long rubbish) {
    BitSet valid = new BitSet();
    IntStream.rangeClosed(0, times.length)
        .filter(i -> i == times.length || times[i] != NO_TIME)
        .forEach(valid::set);
    long[] values = Arrays.stream(times).map(time -> time == NO_TIME ? rubbish : time).toArray();
    return new TimeColumn()
        .wrap(LongBuffer.wrap(values), 0, times.length, ByteBuffer.wrap(valid.toByteArray()), 0);
  }

  /** The column is good until the next call. */
  static TimeColumn of(long[] times, boolean asLongs) {
    SplittableRandom random = new SplittableRandom(Arrays.hashCode(times));
    int skew = random.nextInt(8);
    int offset = random.nextInt(3);
    int bitOffset = random.nextInt(70);
    byte[] bits = new byte[1 + (bitOffset + times.length + 7) / 8];
    random.nextBytes(bits);
    int bytes = skew + (offset + times.length) * Long.BYTES;
    ByteBuffer values = random.nextBoolean() ? DIRECT.slice(0, bytes) : ByteBuffer.allocate(bytes);
    ByteOrder order = random.nextBoolean() ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN;
    values.order(order).position(skew);
    boolean withBitmap = random.nextInt(5) != 0;
    for (int i = -offset; i < times.length; i++) {
      // Now and then a record without a time is valid, and holds NO_TIME.
      boolean valid = i >= 0 && (times[i] != NO_TIME || !withBitmap || random.nextInt(50) == 0);
      long rubbish = random.nextBoolean() ? Long.MAX_VALUE : random.nextLong();
      values.putLong(skew + (offset + i) * Long.BYTES, valid ? times[i] : rubbish);
      int bit = 8 + bitOffset + i;
      bits[bit / 8] = (byte) ((bits[bit / 8] & ~(1 << (bit % 8))) | ((valid ? 1 : 0) << (bit % 8)));
    }
    ByteBuffer validity = withBitmap ? ByteBuffer.wrap(bits).position(1).asReadOnlyBuffer() : null;
    ByteBuffer given = random.nextBoolean() ? values : values.asReadOnlyBuffer().order(order);
    return asLongs
        ? new TimeColumn().wrap(given.asLongBuffer(), offset, times.length, validity, bitOffset)
        : new TimeColumn().wrap(given, offset, times.length, validity, bitOffset);
  }
}
