package io.tidemark.core.partition;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.core.StallWarnings;
import io.tidemark.core.WatermarkConfig;
import io.tidemark.core.merge.WatermarkMerger;
import java.util.Optional;
import java.util.function.LongConsumer;

/** The merger at which the partitions take turns, and the listener that hears its output. */
final class SharedMerge {
  /*
   * The listener has a lock of its own, and is called with no other held. So a slow listener cannot
   * stall a producer that wakes a partition, and it may ask the coordinator anything. What it hears
   * can only trail the merger's output, which is the safe side.
   */

  private final WatermarkMerger<Integer> merger;
  private final LongConsumer listener;
  private final Object listenerTurn = new Object();
  private final StallWarnings stalls = new StallWarnings(PartitionStateManager::log);
  private long greatest = NO_TIME;
  private long announced = NO_TIME;

  /** Takes over a merger whose ids are the partitions' numbers. */
  SharedMerge(WatermarkMerger<Integer> merger, LongConsumer listener) {
    this.merger = merger;
    this.listener = listener;
  }

  /** Enters a watermark, and returns whether there is a new output to {@link #announce}. */
  synchronized boolean publish(int partition, long watermark) {
    greatest = Math.max(greatest, watermark);
    return merger.handleWatermark(partition, watermark) != NO_TIME;
  }

  /** Warns of a stuck partition if another is ahead of it. For that partition's worker. */
  synchronized void warnIfHeldBackBy(
      PartitionStateManager partition, long stuckMillis, WatermarkConfig config) {
    if (greatest > partition.currentWatermark()
        && merger.holdingBack().equals(Optional.of(partition.partitionId()))) {
      stalls.check(
          partition.name,
          partition.silentMillis(),
          stuckMillis,
          config,
          partition.stopwatch.steady());
    }
  }

  /** Stops waiting for a partition. Follow it with {@link #announce}. */
  synchronized void leave(int partition) {
    merger.markIdle(partition);
  }

  /**
   * Waits for a partition again, and brings its watermark up to the output. Were these two steps,
   * the output could pass the partition between them. Waiting for more never raises the output.
   */
  synchronized void rejoin(PartitionStateManager partition) {
    merger.markActive(partition.partitionId());
    partition.advanceTo(merger.currentWatermark());
  }

  /** Raises the output above every time and announces it, once no record can follow. */
  void end() {
    synchronized (this) {
      for (int partition : merger.ids()) {
        merger.handleWatermark(partition, Long.MAX_VALUE);
      }
    }
    announce();
  }

  /** Tells the listener the output, unless it has heard it. */
  void announce() {
    synchronized (listenerTurn) {
      long output = merger.currentWatermark();
      if (output > announced) {
        announced = Long.MAX_VALUE; // Stays if the listener throws, which is then not called again.
        listener.accept(output);
        announced = output;
      }
    }
  }

  long currentWatermark() {
    return merger.currentWatermark();
  }

  synchronized Optional<Integer> holdingBack() {
    return merger.holdingBack();
  }
}
