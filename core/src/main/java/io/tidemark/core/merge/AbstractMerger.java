package io.tidemark.core.merge;

import static io.tidemark.core.EventTime.NO_TIME;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What all mergers share: ids, refusals, who is idle, and the output. A subclass only keeps the
 * watermarks, by slot. The thread rules are those of {@link WatermarkMerger}.
 *
 * @param <K> the type of the inputs' ids
 */
public abstract class AbstractMerger<K> implements WatermarkMerger<K> {
  /*
   * With one writer the output needs no compare-and-set. A release store keeps it whole and in
   * order for other threads, without the fence of a volatile store, which would cost more than the
   * rest of a small merge.
   */
  private static final VarHandle OUTPUT;

  static {
    try {
      OUTPUT = MethodHandles.lookup().findVarHandle(AbstractMerger.class, "output", long.class);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("no field output", e);
    }
  }

  private final Map<K, Integer> slots = new LinkedHashMap<>();
  private final List<@Nullable K> idsBySlot = new ArrayList<>();
  private final BitSet taken = new BitSet();
  private boolean[] active = {};
  private int activeCount;

  @SuppressWarnings("FieldCanBeFinal") // Written through OUTPUT.
  private long output = NO_TIME;

  /** Creates a merger with no inputs. */
  protected AbstractMerger() {}

  /** Starts an active input that has sent nothing, in a free slot. */
  protected abstract void attach(int slot);

  /** Forgets an idle input and its watermarks. */
  protected abstract void detach(int slot);

  /** Makes an active input idle. */
  protected abstract void deactivate(int slot);

  /** Makes an idle input active. */
  protected abstract void activate(int slot);

  /** Notes a watermark of an active input, which may be at or below its latest. */
  protected abstract void offer(int slot, long watermark);

  /** Returns the latest of an input, active or idle, or {@code NO_TIME}. */
  protected abstract long latest(int slot);

  /** Returns the least latest of the active inputs, of which there is at least one. */
  protected abstract long leastActive();

  /** Returns the slot of an active input whose latest is {@link #leastActive}. */
  protected abstract int leastActiveSlot();

  /** Returns the greatest latest, or {@code NO_TIME}. Called only while no input is active. */
  protected abstract long greatestIdle();

  /** Returns whether the input in a slot that has been attached is active. */
  protected final boolean isActive(int slot) {
    return active[slot];
  }

  /** Emits and returns {@code target} if it is above the output, else returns {@code NO_TIME}. */
  protected final long emit(long target) {
    if (target <= output) {
      return NO_TIME;
    }
    OUTPUT.setRelease(this, target);
    return target;
  }

  /**
   * Does {@link #emit} by arithmetic, for where its jump would be a coin toss. It always stores.
   */
  protected final long emitWithoutJump(long target) {
    long last = output;
    long difference = last - target;
    long overflowed = (last ^ target) & (difference ^ last);
    long rises = (difference ^ overflowed) >> 63; // All ones if last < target, else zero.
    OUTPUT.setRelease(this, last - (difference & rises));
    return (target & rises) | (NO_TIME & ~rises);
  }

  @Override
  public final long handleWatermark(K id, long watermark) {
    return handleWatermarkAt(slotOf(id), watermark);
  }

  @Override
  public long handleWatermarkAt(int slot, long watermark) {
    K id = idAt(slot);
    if (watermark == NO_TIME) {
      throw new IllegalArgumentException("NO_TIME is not a watermark, but came from input " + id);
    }
    makeActive(slot);
    offer(slot, watermark);
    return checkWatermarkHeap();
  }

  @Override
  public final long checkWatermarkHeap() {
    return emit(isIdle() ? greatestIdle() : leastActive());
  }

  @Override
  public final long addBuffers(Collection<? extends K> ids) {
    Set<K> added = distinct(ids);
    for (K id : added) {
      if (slots.containsKey(id)) {
        throw duplicate(id);
      }
    }
    int slot = 0;
    for (K id : added) {
      slot = taken.nextClearBit(slot); // The lowest, so that inputs can come and go for ever.
      add(id, slot);
    }
    return checkWatermarkHeap();
  }

  @Override
  public final long removeBuffers(Collection<? extends K> ids) {
    remove(distinct(ids));
    return checkWatermarkHeap();
  }

  @Override
  public final long markIdle(K id) {
    makeIdle(slotOf(id));
    return checkWatermarkHeap();
  }

  @Override
  public final long markActive(K id) {
    makeActive(slotOf(id));
    return checkWatermarkHeap();
  }

  @Override
  public final long clear() {
    for (int slot : taken.stream().toArray()) {
      shut(slot);
      open(slot);
    }
    return checkWatermarkHeap();
  }

  @Override
  public final MergerState<K> saveState() {
    List<MergerState.Input<K>> saved = new ArrayList<>();
    slots.forEach(
        (id, slot) -> saved.add(new MergerState.Input<>(id, latest(slot), !active[slot])));
    return new MergerState<>(output, saved);
  }

  @Override
  public final long restoreState(MergerState<? extends K> state) {
    if (output > state.output()) {
      throw new IllegalStateException(
          "the output is already above the saved one, and never falls; restore into a new merger");
    }
    emit(state.output());
    remove(ids());
    for (MergerState.Input<? extends K> saved : state.inputs()) {
      int slot = slots.size();
      add(saved.id(), slot);
      offer(slot, saved.latest());
      if (saved.idle()) {
        makeIdle(slot);
      }
    }
    return checkWatermarkHeap();
  }

  @Override
  public final long currentWatermark() {
    return (long) OUTPUT.getAcquire(this);
  }

  @Override
  public final boolean isIdle() {
    return activeCount == 0;
  }

  @Override
  public final Optional<K> holdingBack() {
    return isIdle() ? Optional.empty() : Optional.of(idAt(leastActiveSlot()));
  }

  @Override
  public final int slotOf(K id) {
    Integer slot = slots.get(Objects.requireNonNull(id, "id"));
    if (slot == null) {
      throw new IllegalArgumentException("unknown input: " + id);
    }
    return slot;
  }

  @Override
  public final Set<K> ids() {
    return Collections.unmodifiableSet(new LinkedHashSet<>(slots.keySet()));
  }

  private K idAt(int slot) {
    K id = slot >= 0 && slot < idsBySlot.size() ? idsBySlot.get(slot) : null;
    if (id == null) {
      throw new IllegalArgumentException("no input has slot " + slot);
    }
    return id;
  }

  private Set<K> distinct(Collection<? extends K> ids) {
    Set<K> seen = new LinkedHashSet<>();
    for (K id : ids) {
      if (!seen.add(Objects.requireNonNull(id, "id"))) {
        throw duplicate(id);
      }
    }
    return seen;
  }

  private static IllegalArgumentException duplicate(Object id) {
    return new IllegalArgumentException("duplicate input: " + id);
  }

  private void add(K id, int slot) {
    if (slot == idsBySlot.size()) {
      idsBySlot.add(null);
    }
    idsBySlot.set(slot, id);
    slots.put(id, slot);
    taken.set(slot);
    open(slot);
  }

  private void remove(Set<K> ids) {
    // All are looked up first, so that an unknown id changes nothing.
    for (int slot : ids.stream().mapToInt(this::slotOf).toArray()) {
      slots.remove(idsBySlot.set(slot, null));
      taken.clear(slot);
      shut(slot);
    }
  }

  private void open(int slot) {
    if (slot == active.length) {
      active = Arrays.copyOf(active, 2 * slot + 1);
    }
    attach(slot);
    active[slot] = true;
    activeCount++;
  }

  private void shut(int slot) {
    makeIdle(slot);
    detach(slot);
  }

  private void makeIdle(int slot) {
    if (active[slot]) {
      active[slot] = false;
      activeCount--;
      deactivate(slot);
    }
  }

  private void makeActive(int slot) {
    if (!active[slot]) {
      active[slot] = true;
      activeCount++;
      activate(slot);
    }
  }
}
