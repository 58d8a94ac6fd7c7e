package io.tidemark.workloads.replay;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.core.BatchResult;
import io.tidemark.core.BatchStrategy;
import io.tidemark.core.PerRecordStrategy;
import io.tidemark.core.StrategyFactory;
import io.tidemark.core.WatermarkConfig;
import io.tidemark.core.WatermarkManager;
import java.util.Arrays;
import java.util.List;

/** One partition of a replay: its open batch, its clock, and a fresh manager for each strategy. */
final class Lane {
  /** What judging a batch needs only for a moment, so that all lanes can share it. */
  static final class Scratch {
    final BatchResult reference = new BatchResult();
    final BatchResult result = new BatchResult();
    boolean[] withinBound = {};
  }

  private final ReplayClock clock = new ReplayClock();
  private final Disorder disorder = new Disorder();
  private final int batchSize;
  private final long maxLateness;
  private final WatermarkManager referenceManager;
  private final BatchStrategy reference;
  private final WatermarkManager[] managers;
  private final BatchStrategy[] strategies;

  private long[] times = {};
  private int size;

  long records;
  long untimed;
  long future;
  long outOfOrder;
  long maxDisorder;
  long late;

  Lane(int id, WatermarkConfig config, int batchSize, List<StrategyFactory> factories) {
    this.batchSize = batchSize;
    maxLateness = config.maxLateness().toMillis();
    referenceManager = new WatermarkManager(id, config, clock);
    reference = new PerRecordStrategy(referenceManager);
    managers = new WatermarkManager[factories.size()];
    strategies = new BatchStrategy[factories.size()];
    for (int s = 0; s < strategies.length; s++) {
      managers[s] = new WatermarkManager(id, config, clock);
      strategies[s] = factories.get(s).create(managers[s]);
    }
  }

  /** Room is made on demand: a file may have thousands of partitions with a few records each. */
  static int grown(int room, int batchSize) {
    return (int) Math.min(batchSize, 2L * room + 16);
  }

  /** Returns whether the batch is now full. */
  boolean add(long time, long arrival) {
    if (size == times.length) {
      times = Arrays.copyOf(times, grown(size, batchSize));
    }
    times[size++] = time;
    clock.see(time, arrival);
    return size == batchSize;
  }

  /** Runs the open batch, if there is one, through the reference and every strategy. */
  void judge(Scratch scratch, List<StrategyTally> tallies, FidelityReplay.LateListener listener) {
    if (size == 0) {
      return;
    }
    measureDisorder(scratch);
    BatchResult expected = scratch.reference;
    reference.process(times, 0, size, expected);
    for (int s = 0; s < strategies.length; s++) {
      strategies[s].process(times, 0, size, scratch.result);
      tallies.get(s).addBatch(scratch.result, expected, scratch.withinBound);
      tallies.get(s).addLag(watermark(s), referenceManager.currentWatermark());
    }
    for (int i = expected.nextLate(0); i >= 0; i = expected.nextLate(i + 1)) {
      listener.late(referenceManager.partitionId(), i, times[i]);
    }
    late += expected.lateCount();
    records += size;
    size = 0;
  }

  long watermark(int strategy) {
    return managers[strategy].currentWatermark();
  }

  private void measureDisorder(Scratch scratch) {
    if (scratch.withinBound.length < size) {
      scratch.withinBound = new boolean[times.length];
    }
    long futureLimit = referenceManager.futureLimit(clock.getAsLong());
    for (int i = 0; i < size; i++) {
      long behind = 0;
      if (times[i] == NO_TIME) {
        untimed++;
      } else if (times[i] > futureLimit) {
        future++;
      } else {
        behind = disorder.next(times[i]);
      }
      outOfOrder += behind > 0 ? 1 : 0;
      maxDisorder = Math.max(maxDisorder, behind);
      scratch.withinBound[i] = behind <= maxLateness;
    }
  }
}
