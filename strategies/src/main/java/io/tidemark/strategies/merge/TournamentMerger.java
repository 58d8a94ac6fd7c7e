package io.tidemark.strategies.merge;

import static io.tidemark.core.EventTime.NO_TIME;
import static io.tidemark.strategies.merge.MinTree.ABSENT;

import io.tidemark.core.merge.AbstractMerger;
import java.util.Collection;

/**
 * The fast merger: a tournament tree on primitive arrays. It keeps constant memory for each input.
 * A watermark or a change of idleness takes logarithmic time and allocates nothing. Use {@link
 * #handleWatermarkAt} to spare the hash look-up too.
 *
 * <p>One writer at a time; {@link #currentWatermark} may be read from any thread.
 *
 * @param <K> the type of the inputs' ids
 */
public final class TournamentMerger<K> extends AbstractMerger<K> {
  /*
   * An input's latest is a leaf of one of two trees, and absent from the other. The idle tree holds
   * complements, which reverses the order: its winner is the greatest latest, and ABSENT is the
   * complement of NO_TIME.
   *
   * No watermark is above ABSENT and NO_TIME is above nothing. So "above its leaf in the active
   * tree" proves at once that the slot is in use, that the input is active, and that the watermark
   * is valid and new. Everything else takes the general path.
   */

  private final MinTree active = new MinTree();
  private final MinTree idle = new MinTree();

  private TournamentMerger() {}

  /**
   * Returns a merger of these inputs, all active.
   *
   * @throws IllegalArgumentException if an id occurs twice
   */
  public static <K> TournamentMerger<K> withIds(Collection<? extends K> ids) {
    TournamentMerger<K> merger = new TournamentMerger<>();
    merger.addBuffers(ids);
    return merger;
  }

  @Override
  public long handleWatermarkAt(int slot, long watermark) {
    MinTree tree = active;
    if (slot >= 0 && slot < tree.capacity() && watermark > tree.get(slot)) {
      long least = tree.set(slot, watermark);
      // Of two inputs in random order, the sender is the slower one every other time.
      return tree.capacity() == 2 ? emitWithoutJump(least) : emit(least);
    }
    return super.handleWatermarkAt(slot, watermark);
  }

  @Override
  protected void attach(int slot) {
    if (slot == active.capacity()) {
      active.grow();
      idle.grow();
    }
    active.set(slot, NO_TIME);
  }

  @Override
  protected void detach(int slot) {
    idle.set(slot, ABSENT);
  }

  @Override
  protected void deactivate(int slot) {
    idle.set(slot, ~active.get(slot));
    active.set(slot, ABSENT);
  }

  @Override
  protected void activate(int slot) {
    active.set(slot, ~idle.get(slot));
    idle.set(slot, ABSENT);
  }

  @Override
  protected void offer(int slot, long watermark) {
    active.set(slot, Math.max(watermark, active.get(slot)));
  }

  @Override
  protected long latest(int slot) {
    return isActive(slot) ? active.get(slot) : ~idle.get(slot);
  }

  @Override
  protected long leastActive() {
    return active.min();
  }

  @Override
  protected int leastActiveSlot() {
    if (active.min() != ABSENT) {
      return active.minLeaf();
    }
    // Every active input has sent Long.MAX_VALUE, which the tree cannot tell from an absent one.
    int slot = 0;
    while (!isActive(slot)) {
      slot++;
    }
    return slot;
  }

  @Override
  protected long greatestIdle() {
    return ~idle.min();
  }
}
