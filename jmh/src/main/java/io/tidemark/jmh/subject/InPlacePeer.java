package io.tidemark.jmh.subject;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.core.BatchResult;
import io.tidemark.core.BatchStrategy;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * A peer that reads a buffer value by value, as its own engine might. Left alone, a peer gets the
 * bulk copy that every strategy gets; the benchmark races the two. An instance belongs to one
 * thread.
 */
public final class InPlacePeer implements BatchStrategy {
  // What one load of the bitmap holds, whichever bit it starts at.
  private static final int GROUP = Long.SIZE - Byte.SIZE;

  private final Peer peer;
  private final PeerLoop loop;

  /** Wraps a subject for which {@link Subjects#isPeer} holds. */
  public InPlacePeer(BatchStrategy peer, PeerLoop loop) {
    this.peer = (Peer) peer;
    this.loop = loop;
  }

  @Override
  public void process(long[] times, int offset, int length, BatchResult result) {
    peer.process(times, offset, length, result);
  }

  /**
   * Judges {@code length} times from the {@code offset}-th.
   *
   * @param validity little-endian, with eight bytes to spare
   */
  public void process(
      ByteBuffer values,
      int offset,
      int length,
      @Nullable ByteBuffer validity,
      int firstBit,
      BatchResult result) {
    result.begin(length);
    long found = peer.watermark();
    for (int first = 0; first < length; first += GROUP) {
      int count = Math.min(GROUP, length - first);
      int bit = firstBit + first;
      long nulls = validity == null ? 0 : ~(validity.getLong(bit >>> 3) >>> (bit & 7));
      int index = (offset + first) * Long.BYTES;
      result.markLate(
          first,
          loop == PeerLoop.BRANCH_FREE && found > 0
              ? branchFree(values, index, count, nulls, found)
              : branching(values, index, count, nulls, found));
    }
    peer.endBatch();
    result.end(1, peer.watermark() > found ? 1 : 0, 0);
  }

  private long branching(ByteBuffer values, int index, int count, long nulls, long found) {
    long late = 0;
    for (int k = 0; k < count; k++) {
      if (nulls == 0 || (nulls >>> k & 1) == 0) {
        long time = values.getLong(index + k * Long.BYTES);
        if (time < peer.meet(time, found)) {
          late |= 1L << k;
        }
      }
    }
    return late;
  }

  private long branchFree(ByteBuffer values, int index, int count, long nulls, long found) {
    long late = 0;
    for (int k = 0; k < count; k++) {
      long time = values.getLong(index + k * Long.BYTES);
      if (nulls != 0) {
        time ^= (time ^ NO_TIME) & -(nulls >>> k & 1);
      }
      late = 2 * late + ((time - peer.meet(time, found)) >>> 63);
    }
    return Long.reverse(late) >>> -count;
  }
}
