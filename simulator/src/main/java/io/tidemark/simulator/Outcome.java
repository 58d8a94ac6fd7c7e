package io.tidemark.simulator;

import io.tidemark.simulator.engine.Job;
import io.tidemark.simulator.window.OpenWindow;
import java.util.List;
import java.util.Optional;

/**
 * What a job on one engine would have done to a trace. Nothing is flushed at its end. Immutable.
 *
 * @param dropped records that are in no window's result
 * @param partlyDropped records that missed some of their hopping windows
 * @param watermark the last one, or {@code NO_TIME}; for Kafka Streams the least stream time minus
 *     the grace
 * @param heldBackBy the partition that the watermark waits for at the end, or -1
 * @param windows empty without windows, or if more were open than can be counted
 * @param heldBack by partition
 */
public record Outcome(
    Job job,
    long dropped,
    long partlyDropped,
    long watermark,
    int heldBackBy,
    List<HeldBack> heldBack,
    Optional<WindowCounts> windows,
    Timeline timeline) {

  /** Returns the records that miss any of their windows. */
  public long lost() {
    return dropped + partlyDropped;
  }

  /** Returns a percentile of the windows' delay, from 0 to 100, if any window closed. */
  public Optional<Long> delayMillis(int percentile) {
    return windows.filter(w -> w.closed() > 0).map(w -> w.delayPercentiles().get(percentile));
  }

  /**
   * The windows, each key's counted apart.
   *
   * @param recordsWaiting records that are in at least one open window
   * @param delayMeanMillis NaN if none closed
   * @param waitMeanMillis the same with the open windows that have ended, at their wait so far, so
   *     that a stalled watermark does not look quick
   * @param delayPercentiles the clock at which a window closed minus its end: the least at index 0,
   *     the median at 50 and the greatest at 100. Empty if none closed
   * @param settledPercentiles the same without the windows that closed first, all at once, which
   *     waited for the job to start
   * @param waiting the first open windows to end, at most 200
   */
  public record WindowCounts(
      long closed,
      long open,
      long recordsWaiting,
      long mostRecordsWaiting,
      double delayMeanMillis,
      double waitMeanMillis,
      List<Long> delayPercentiles,
      List<Long> settledPercentiles,
      List<Wait> waiting) {}

  /**
   * How long a partition had the least watermark, or none yet, and how many records came meanwhile.
   */
  public record HeldBack(long millis, long records) {}

  /**
   * What an open window waits for.
   *
   * @param needs the least event time that closes it, in Flink and Spark at a later tick
   * @param partition the one furthest from that time among those that must reach it, or -1 if any
   *     may
   * @param reached the greatest time of that partition or else of any, or {@code NO_TIME}
   */
  public record Wait(OpenWindow window, long needs, int partition, long reached) {}
}
