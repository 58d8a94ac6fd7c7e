package io.tidemark.core.merge;

import static io.tidemark.core.EventTime.NO_TIME;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/**
 * The reference merger: each input's oldest pending watermark is in a heap, and its later ones are
 * staged in a capped deque. Memory stays bounded while an input stalls for ever. Idling or removing
 * an input takes time linear in the number of inputs.
 *
 * <p>One writer at a time; {@link #currentWatermark} may be read from any thread.
 *
 * @param <K> the type of the inputs' ids
 */
public final class BufferedWatermarks<K> extends AbstractMerger<K> {
  /*
   * The top of the heap is replaced by its next staged watermark until it has none. It is then that
   * input's latest, and no other input's can be lower. Only the end of that walk is emitted, so
   * discarding a staged watermark on the way cannot change the output. An input that has sent
   * nothing stands in the heap with NO_TIME, below every watermark.
   */

  /** How many watermarks an input may have staged unless another cap is given. */
  public static final int DEFAULT_STAGING_CAP = 1024;

  private final int stagingCap;
  private final List<@Nullable InputBuffer> buffers = new ArrayList<>();
  private final PriorityQueue<InputBuffer> heap =
      new PriorityQueue<>(Comparator.comparingLong(InputBuffer::oldest));

  private BufferedWatermarks(int stagingCap) {
    this.stagingCap = stagingCap;
  }

  /**
   * Returns a merger of these inputs, all active, with the default cap on staging.
   *
   * @throws IllegalArgumentException if an id occurs twice
   */
  public static <K> BufferedWatermarks<K> withIds(Collection<? extends K> ids) {
    return withIds(ids, DEFAULT_STAGING_CAP);
  }

  /**
   * Returns a merger of these inputs, all active.
   *
   * @param stagingCap how many watermarks an input may have staged
   * @throws IllegalArgumentException if an id occurs twice, or the cap is below 1
   */
  public static <K> BufferedWatermarks<K> withIds(Collection<? extends K> ids, int stagingCap) {
    if (stagingCap < 1) {
      throw new IllegalArgumentException("stagingCap must be at least 1: " + stagingCap);
    }
    BufferedWatermarks<K> merger = new BufferedWatermarks<>(stagingCap);
    merger.addBuffers(ids);
    return merger;
  }

  /** Returns how many watermarks an input has staged behind its oldest pending one. */
  int stagedCount(K id) {
    return buffer(slotOf(id)).stagedCount();
  }

  @Override
  protected void attach(int slot) {
    if (slot == buffers.size()) {
      buffers.add(null);
    }
    buffers.set(slot, new InputBuffer(slot, stagingCap));
    activate(slot);
  }

  @Override
  protected void detach(int slot) {
    buffers.set(slot, null);
  }

  @Override
  protected void deactivate(int slot) {
    heap.remove(buffer(slot));
  }

  @Override
  protected void activate(int slot) {
    heap.add(buffer(slot));
  }

  @Override
  protected void offer(int slot, long watermark) {
    buffer(slot).stage(watermark);
  }

  @Override
  protected long latest(int slot) {
    return buffer(slot).latest();
  }

  @Override
  protected long leastActive() {
    while (heap.element().stagedCount() > 0) {
      InputBuffer top = heap.remove();
      top.promote();
      heap.add(top);
    }
    return heap.element().oldest();
  }

  @Override
  protected int leastActiveSlot() {
    return heap.element().slot; // Every operation has ended with leastActive.
  }

  @Override
  protected long greatestIdle() {
    long greatest = NO_TIME;
    for (InputBuffer buffer : buffers) {
      if (buffer != null) {
        greatest = Math.max(greatest, buffer.latest());
      }
    }
    return greatest;
  }

  private InputBuffer buffer(int slot) {
    return Objects.requireNonNull(buffers.get(slot));
  }
}
