package io.tidemark.workloads.replay;

import java.util.List;
import java.util.OptionalLong;

/**
 * What a {@link TraceReplay} found. Immutable.
 *
 * @param partitions by number
 * @param mergedWatermark the least of the partitions' last watermarks, or {@code NO_TIME}
 * @param windowDropped records whose window the merged watermark had closed, if a size was given
 */
public record ReplayOutcome(
    Fidelity fidelity,
    List<Partition> partitions,
    long mergedWatermark,
    OptionalLong windowDropped,
    Timeline timeline) {

  /**
   * One partition under {@code per-record}.
   *
   * @param heldBackMillis clock time during which it had the least watermark, or none yet
   * @param heldBackRecords records of any partition that came during that time
   */
  public record Partition(
      long records,
      long outOfOrder,
      long maxDisorderMillis,
      long late,
      long heldBackMillis,
      long heldBackRecords) {}
}
