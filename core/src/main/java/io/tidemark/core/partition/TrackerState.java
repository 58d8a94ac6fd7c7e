package io.tidemark.core.partition;

import io.tidemark.core.EventTime;
import java.io.Serializable;
import java.util.List;
import java.util.Objects;

/**
 * What {@link WatermarkTracker#saveState} returns. Store its components in your own format, or
 * serialise it if the ids are serialisable. Immutable, so safe from any thread.
 *
 * @param watermark the merged watermark, or {@link EventTime#NO_TIME}
 * @param <K> the type of the partitions' ids
 */
public record TrackerState<K>(long watermark, List<SavedPartition<K>> partitions)
    implements Serializable {
  /** Copies the list. */
  public TrackerState {
    partitions = List.copyOf(partitions);
  }

  /**
   * One partition.
   *
   * @param watermark its own, or {@link EventTime#NO_TIME}
   * @param strategy what its strategy remembers between batches
   * @param <K> the type of its id
   */
  public record SavedPartition<K>(K id, long watermark, List<Long> strategy)
      implements Serializable {
    /** Refuses a null id, and copies the list. */
    public SavedPartition {
      Objects.requireNonNull(id, "id");
      strategy = List.copyOf(strategy);
    }
  }
}
