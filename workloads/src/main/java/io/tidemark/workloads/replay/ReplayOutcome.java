package io.tidemark.workloads.replay;

import java.util.List;

/**
 * What a {@link Simulation} found of the strategies and partitions. Immutable.
 *
 * @param partitions by number
 * @param mergedWatermark the least of the partitions' last watermarks, or {@code NO_TIME}
 */
public record ReplayOutcome(
    Fidelity fidelity, List<Partition> partitions, long mergedWatermark, Timeline timeline) {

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
