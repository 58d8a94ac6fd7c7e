package io.tidemark.core;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.LongBuffer;
import org.jspecify.annotations.Nullable;

/** Copies longs out of byte buffers, in bulk and without allocating. One thread. */
final class LongCopier {
  /*
   * Only a LongBuffer copies to a long[] in bulk, and a loop over getLong costs several times as
   * much. But a view of the caller's buffer is an allocation, which the JIT removes only while the
   * JVM has met one kind of buffer. So the bytes go through a buffer of ours, whose views are made
   * once. A buffer that the caller keeps using gets a view of its own, which saves that step.
   */

  private static final int STAGED = 512;
  private static final int LEAST_FOR_BULK = 16;

  // So many that a view costs less than a byte a copy, however the caller changes buffers.
  private static final int COPIES_BEFORE_VIEW = 256;

  private final ByteBuffer stage = ByteBuffer.allocate(STAGED * Long.BYTES);
  private final LongBuffer bigEndianStage = stage.order(ByteOrder.BIG_ENDIAN).asLongBuffer();
  private final LongBuffer littleEndianStage = stage.order(ByteOrder.LITTLE_ENDIAN).asLongBuffer();

  private @Nullable ByteBuffer last;
  private @Nullable ByteOrder lastOrder;
  private int lastSkew;
  private int copies;
  private @Nullable LongBuffer view;

  /** Copies {@code count} longs from the absolute byte {@code index} to the start of an array. */
  void copy(ByteBuffer source, ByteOrder order, int index, long[] into, int count) {
    LongBuffer longs = viewOf(source, order, index % Long.BYTES);
    if (longs != null) {
      longs.get(index / Long.BYTES, into, 0, count);
    } else if (count < LEAST_FOR_BULK && order == source.order()) {
      for (int i = 0; i < count; i++) {
        into[i] = source.getLong(index + i * Long.BYTES);
      }
    } else {
      LongBuffer staged = order == ByteOrder.BIG_ENDIAN ? bigEndianStage : littleEndianStage;
      for (int done = 0; done < count; done += STAGED) {
        int part = Math.min(STAGED, count - done);
        stage.put(0, source, index + done * Long.BYTES, part * Long.BYTES);
        staged.get(0, into, done, part);
      }
    }
  }

  /** Lets go of the last buffer. */
  void forget() {
    last = null;
    view = null;
  }

  @SuppressWarnings("ReferenceEquality") // Equal contents are not the same memory.
  private @Nullable LongBuffer viewOf(ByteBuffer source, ByteOrder order, int skew) {
    if (source != last || order != lastOrder || skew != lastSkew) {
      last = source;
      lastOrder = order;
      lastSkew = skew;
      copies = 0;
      view = null;
    } else if (view == null && ++copies == COPIES_BEFORE_VIEW) {
      view = source.duplicate().clear().position(skew).order(order).asLongBuffer();
    }
    return view;
  }
}
