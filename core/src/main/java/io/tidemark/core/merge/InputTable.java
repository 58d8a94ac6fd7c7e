package io.tidemark.core.merge;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Gives each id the lowest free slot, so that adding and removing for ever needs no more room. */
final class InputTable<K> {
  private final Map<K, Integer> slots = new LinkedHashMap<>();
  private final List<@Nullable K> idsBySlot = new ArrayList<>();
  private final BitSet taken = new BitSet();

  /** Adds all of the ids or none, and returns their slots. */
  int[] add(Collection<? extends K> ids) {
    List<K> added = distinct(ids);
    for (K id : added) {
      if (slots.containsKey(id)) {
        throw duplicate(id);
      }
    }
    int[] given = new int[added.size()];
    int slot = 0;
    for (int i = 0; i < given.length; i++) {
      slot = taken.nextClearBit(slot);
      taken.set(slot);
      if (slot == idsBySlot.size()) {
        idsBySlot.add(null);
      }
      idsBySlot.set(slot, added.get(i));
      slots.put(added.get(i), slot);
      given[i] = slot;
    }
    return given;
  }

  /** Removes all of the ids or none, and returns the slots that they had. */
  int[] remove(Collection<? extends K> ids) {
    int[] freed = distinct(ids).stream().mapToInt(this::slotOf).toArray();
    for (int slot : freed) {
      slots.remove(idsBySlot.set(slot, null));
      taken.clear(slot);
    }
    return freed;
  }

  int slotOf(K id) {
    Integer slot = slots.get(Objects.requireNonNull(id, "id"));
    if (slot == null) {
      throw new IllegalArgumentException("unknown input: " + id);
    }
    return slot;
  }

  K idAt(int slot) {
    K id = slot >= 0 && slot < idsBySlot.size() ? idsBySlot.get(slot) : null;
    if (id == null) {
      throw new IllegalArgumentException("no input has slot " + slot);
    }
    return id;
  }

  int[] slots() {
    return taken.stream().toArray();
  }

  Set<K> ids() {
    return Collections.unmodifiableSet(new LinkedHashSet<>(slots.keySet()));
  }

  private List<K> distinct(Collection<? extends K> ids) {
    List<K> copy = new ArrayList<>(ids);
    Set<K> seen = new HashSet<>();
    for (K id : copy) {
      if (!seen.add(Objects.requireNonNull(id, "id"))) {
        throw duplicate(id);
      }
    }
    return copy;
  }

  private static IllegalArgumentException duplicate(Object id) {
    return new IllegalArgumentException("duplicate input: " + id);
  }
}
