package io.tidemark.jmh.batch;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.core.BatchResult;
import io.tidemark.core.BatchStrategy;
import io.tidemark.core.TimeColumn;
import io.tidemark.jmh.subject.InPlacePeer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/**
 * A stream as Arrow holds it: off the heap, with a bitmap if it has nulls, and rubbish in those.
 */
final class BufferBatches implements Form.Batches {
  private final int size;
  private final ByteBuffer[] buffers;
  private final int stride;
  private final @Nullable ByteBuffer validity;
  private final TimeColumn column = new TimeColumn();

  /**
   * @param separate whether each batch is a buffer of its own
   */
  BufferBatches(long[] times, int size, boolean separate) {
    ByteBuffer values = direct(times.length * Long.BYTES);
    ByteBuffer bits = direct(times.length / Byte.SIZE + 2 * Long.BYTES);
    Random rubbish = new Random(1);
    for (int i = 0; i < times.length; i++) {
      boolean valid = times[i] != NO_TIME;
      values.putLong(i * Long.BYTES, valid ? times[i] : rubbish.nextLong());
      bits.put(i >>> 3, (byte) (bits.get(i >>> 3) | (valid ? 1 << (i & 7) : 0)));
    }
    this.size = size;
    this.stride = separate ? 0 : size;
    this.validity = Arrays.stream(times).anyMatch(time -> time == NO_TIME) ? bits : null;
    this.buffers = new ByteBuffer[times.length / size];
    int bytes = size * Long.BYTES;
    Arrays.setAll(
        buffers,
        batch -> separate ? values.slice(batch * bytes, bytes).order(values.order()) : values);
  }

  @Override
  public void judge(int batch, BatchStrategy subject, BatchResult result) {
    int firstBit = batch * size;
    if (subject instanceof InPlacePeer peer) {
      peer.process(buffers[batch], batch * stride, size, validity, firstBit, result);
    } else {
      subject.process(
          column.wrap(buffers[batch], batch * stride, size, validity, firstBit), result);
    }
  }

  private static ByteBuffer direct(int bytes) {
    return ByteBuffer.allocateDirect(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }
}
