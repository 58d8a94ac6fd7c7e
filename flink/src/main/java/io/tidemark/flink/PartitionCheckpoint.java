package io.tidemark.flink;

import static io.tidemark.core.EventTime.NO_TIME;
import static org.apache.flink.api.common.typeinfo.PrimitiveArrayTypeInfo.LONG_PRIMITIVE_ARRAY_TYPE_INFO;

import io.tidemark.core.BatchStrategy;
import io.tidemark.core.WatermarkManager;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.OptionalLong;
import org.apache.flink.api.common.TaskInfo;
import org.apache.flink.api.common.state.ListState;
import org.apache.flink.api.common.state.ListStateDescriptor;
import org.apache.flink.api.common.state.OperatorStateStore;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.tuple.Tuple4;

/**
 * Keeps one subtask's W and strategy state in Flink's operator state. At the same parallelism it
 * gets its own back. After a rescale any old partition may have come to it, so it starts from the
 * least W that was saved, with a fresh strategy.
 */
final class PartitionCheckpoint {
  /*
   * Union state would show each subtask every saved W, but Flink aborts all checkpoints of a job
   * in which some subtasks with union state have ended and others have not. So a W is saved under
   * a name of its own, as a list of maxParallelism copies. A rescale splits every list evenly,
   * which leaves each new subtask with at least one copy from each.
   *
   * To do that the JobManager needs heap for names x old subtasks x new subtasks. So only up to
   * MAX_NAMES subtasks each save their own W. More take a census, and one saves its result.
   * Commit 98b06fe saved every subtask's W at any parallelism. Before rescaling a wide savepoint of
   * it, restore it as it is and take a new one.
   *
   * The names and the types here are the savepoint format.
   */

  static final int MAX_NAMES = 128;

  private static final String OWN = "tidemark-partition";
  private static final String PREFIX = "tidemark-watermark-";

  private final OperatorStateStore store;
  private final TaskInfo task;
  private final Census census;
  private final boolean byCensus;
  private final String name;

  PartitionCheckpoint(OperatorStateStore store, TaskInfo task, Census census) {
    this.store = store;
    this.task = task;
    this.census = census;
    this.byCensus = task.getNumberOfParallelSubtasks() > MAX_NAMES;
    this.name = PREFIX + (byCensus ? "least" : task.getIndexOfThisSubtask());
  }

  void save(
      long checkpointId, long watermark, String strategyName, long[] strategyState, boolean idle)
      throws Exception {
    own()
        .update(
            List.of(
                Tuple4.of(
                    task.getNumberOfParallelSubtasks(), watermark, strategyName, strategyState)));
    // As in a merge: having no W is the least of all, unless the partition is idle.
    boolean counts = watermark != NO_TIME || !idle;
    saveCopies(checkpointId, counts ? OptionalLong.of(watermark) : OptionalLong.empty());
  }

  /** Gives a fresh manager and strategy what was saved for them, if anything was. */
  void restore(WatermarkManager manager, String strategyName, BatchStrategy strategy)
      throws Exception {
    long least = restoreLeast();
    for (Tuple4<Integer, Long, String, long[]> saved : own().get()) {
      if (saved.f0 == task.getNumberOfParallelSubtasks()) {
        manager.advanceTo(saved.f1);
        if (saved.f2.equals(strategyName)) {
          strategy.restoreState(saved.f3);
        }
        return;
      }
    }
    manager.advanceTo(least);
  }

  /** Notes that the subtask has finished, and takes part in no more checkpoints. */
  void retire() throws IOException {
    if (byCensus) {
      census.leave();
    }
  }

  /** Starts the subtask, and returns the least W that it was given, or NO_TIME. */
  long restoreLeast() throws Exception {
    if (byCensus) {
      census.join();
    }
    LongSummaryStatistics saved = new LongSummaryStatistics();
    for (String restored : List.copyOf(store.getRegisteredStateNames())) {
      if (restored.startsWith(PREFIX)) {
        copies(restored).get().forEach(saved::accept);
        if (!restored.equals(name)) {
          discard(restored);
        }
      }
    }
    return saved.getCount() == 0 ? NO_TIME : saved.getMin();
  }

  /** Saves a subtask's W, which is empty if it is to have no say in the least. */
  void saveCopies(long checkpointId, OptionalLong watermark) throws Exception {
    OptionalLong saved = byCensus ? census.report(checkpointId, watermark) : watermark;
    int count = task.getMaxNumberOfParallelSubtasks();
    copies(name)
        .update(saved.isPresent() ? Collections.nCopies(count, saved.getAsLong()) : List.of());
  }

  // Flink saves every restored list again. Its copies would hold back the next rescale, and its
  // name would cost heap there. There is no call to drop a name, but Flink's set of them is live.
  private void discard(String restored) throws Exception {
    copies(restored).clear();
    try {
      store.getRegisteredStateNames().remove(restored);
    } catch (UnsupportedOperationException e) {
      // A backend need not allow it, and the empty list changes no answer.
    }
  }

  private ListState<Long> copies(String listName) throws Exception {
    return store.getListState(new ListStateDescriptor<>(listName, Types.LONG));
  }

  // The parallelism, W, the strategy's name and its state.
  private ListState<Tuple4<Integer, Long, String, long[]>> own() throws Exception {
    return store.getListState(
        new ListStateDescriptor<>(
            OWN, Types.TUPLE(Types.INT, Types.LONG, Types.STRING, LONG_PRIMITIVE_ARRAY_TYPE_INFO)));
  }
}
