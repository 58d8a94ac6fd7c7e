package io.tidemark.core.merge;

import io.tidemark.core.EventTime;
import java.io.Serializable;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/**
 * What {@link WatermarkMerger#saveState} returns. Store its components in your own format, or
 * serialise it if the ids are serialisable. Immutable, so safe from any thread.
 *
 * @param output the last watermark emitted, or {@link EventTime#NO_TIME}
 * @param inputs in the order in which they were added
 * @param <K> the type of the inputs' ids
 */
public record MergerState<K>(long output, List<Input<K>> inputs) implements Serializable {
  /**
   * One input.
   *
   * @param latest the greatest watermark that it has sent, or {@link EventTime#NO_TIME}
   * @param <K> the type of its id
   */
  public record Input<K>(K id, long latest, boolean idle) implements Serializable {
    /** Refuses a null id. */
    public Input {
      Objects.requireNonNull(id, "id");
    }
  }

  /**
   * Copies the list.
   *
   * @throws IllegalArgumentException if an id occurs twice
   */
  public MergerState {
    inputs = List.copyOf(inputs);
    Set<K> ids = new HashSet<>();
    for (Input<K> input : inputs) {
      if (!ids.add(input.id())) {
        throw new IllegalArgumentException("duplicate input: " + input.id());
      }
    }
  }
}
