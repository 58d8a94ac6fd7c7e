package io.tidemark.simulator.engine;

import static io.tidemark.core.EventTime.NO_TIME;
import static io.tidemark.simulator.engine.EngineModel.NOBODY;

import io.tidemark.core.merge.WatermarkMerger;
import io.tidemark.strategies.merge.TournamentMerger;
import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;

/**
 * The slowest partition that is not idle, and its watermark. That is a merger's target, not its
 * output: the target falls when a partition appears or returns, and Flink reads it only at ticks.
 */
final class SlowestPartition {
  private final WatermarkMerger<Integer> merger;
  private final long[] latest;
  private final BitSet idle = new BitSet();
  private int partition;
  private long greatest = NO_TIME;

  SlowestPartition(int partitions) {
    merger = TournamentMerger.withIds(IntStream.range(0, partitions).boxed().toList());
    latest = new long[partitions];
    Arrays.fill(latest, NO_TIME);
    partition = partitions - 1;
  }

  /** The partition must be active. */
  void raise(int id, long watermark) {
    if (watermark > latest[id]) {
      latest[id] = watermark;
      greatest = Math.max(greatest, watermark);
      merger.handleWatermarkAt(id, watermark);
      if (id == partition && latest.length > 1) {
        findAgain();
      }
    }
  }

  void markIdle(int id) {
    idle.set(id);
    merger.markIdle(id);
    findAgain();
  }

  /** Returns whether the partition was idle. */
  boolean wake(int id) {
    if (!idle.get(id)) {
      return false;
    }
    idle.clear(id);
    merger.markActive(id);
    findAgain();
    return true;
  }

  /** {@link EngineModel#NOBODY} while all are idle. */
  int partition() {
    return partition;
  }

  /** While all are idle, the greatest of their watermarks. */
  long watermark() {
    return partition == NOBODY ? greatest : latest[partition];
  }

  private void findAgain() {
    partition = merger.holdingBack().orElse(NOBODY);
  }
}
