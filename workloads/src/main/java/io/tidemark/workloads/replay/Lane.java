package io.tidemark.workloads.replay;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.core.BatchResult;
import io.tidemark.core.BatchStrategy;
import io.tidemark.core.StrategyFactory;
import io.tidemark.core.WatermarkConfig;
import io.tidemark.core.WatermarkManager;
import io.tidemark.workloads.replay.internal.ReplayClock;
import java.util.Arrays;
import java.util.List;

/** One partition of a replay: its open batch, its clock, and a fresh manager for each strategy. */
final class Lane {
  /** A mark on a record: the reference judged it late. */
  static final byte LATE = 1;

  /** A mark on a record: its disorder is more than the bound. */
  static final byte BEYOND_BOUND = 2;

  private final ReplayClock clock = new ReplayClock();
  private final Disorder disorder = new Disorder();
  private final long maxLateness;
  private final WatermarkManager[] managers;
  private final BatchStrategy[] strategies;

  private long[] times = {};
  private byte[] marks = {};
  private long firstReference = NO_TIME;
  private int size;
  private int lateInBatch;

  long records;
  long untimed;
  long future;
  long outOfOrder;
  long maxDisorder;
  long late;

  Lane(int id, WatermarkConfig config, List<StrategyFactory> factories) {
    maxLateness = config.maxLateness().toMillis();
    managers = new WatermarkManager[factories.size()];
    strategies = new BatchStrategy[factories.size()];
    for (int s = 0; s < strategies.length; s++) {
      managers[s] = new WatermarkManager(id, config, clock, warning -> {});
      strategies[s] = factories.get(s).create(managers[s]);
    }
  }

  int size() {
    return size;
  }

  int room() {
    return times.length;
  }

  void resize(int room) {
    times = Arrays.copyOf(times, room);
    marks = Arrays.copyOf(marks, room);
  }

  void add(Step step) {
    clock.see(step.time, step.arrival);
    long behind = disorder.next(step.judgedTime());
    untimed += step.time == NO_TIME ? 1 : 0;
    future += step.future ? 1 : 0;
    outOfOrder += Long.signum(behind);
    maxDisorder = Math.max(maxDisorder, behind);
    lateInBatch += step.late ? 1 : 0;
    marks[size] = (byte) ((step.late ? LATE : 0) | (behind > maxLateness ? BEYOND_BOUND : 0));
    times[size++] = step.time;
  }

  /** Runs the open batch, if there is one, through every strategy. */
  void judge(BatchResult result, List<StrategyTally> tallies, long referenceWatermark) {
    if (size == 0) {
      return;
    }
    firstReference = firstReference == NO_TIME ? referenceWatermark : firstReference;
    for (int s = 0; s < strategies.length; s++) {
      strategies[s].process(times, 0, size, result);
      tallies.get(s).addBatch(result, marks, lateInBatch);
      tallies.get(s).addLag(watermark(s), referenceWatermark, firstReference);
    }
    late += lateInBatch;
    records += size;
    lateInBatch = 0;
    size = 0;
  }

  long watermark(int strategy) {
    return managers[strategy].currentWatermark();
  }
}
