package io.tidemark.flink;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.core.BatchStrategy;
import io.tidemark.core.WatermarkManager;
import java.util.Collections;
import java.util.List;
import java.util.LongSummaryStatistics;
import org.apache.flink.api.common.TaskInfo;
import org.apache.flink.api.common.state.ListState;
import org.apache.flink.api.common.state.ListStateDescriptor;
import org.apache.flink.api.common.state.OperatorStateStore;
import org.apache.flink.api.common.typeinfo.PrimitiveArrayTypeInfo;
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
   * in which some subtasks with union state have ended and others have not. So each subtask saves
   * its W under a name of its own, as a list of maxParallelism copies. A rescale splits every list
   * evenly, which leaves each new subtask with at least one copy from each old one.
   *
   * The names and types here are the savepoint format.
   */

  private static final String OWN = "tidemark-partition";
  private static final String COPIES_PREFIX = "tidemark-watermark-";

  private final OperatorStateStore store;
  private final TaskInfo task;
  private final String strategyName;

  // The parallelism, W, the strategy's name and its state.
  private final ListState<Tuple4<Integer, Long, String, long[]>> own;

  PartitionCheckpoint(OperatorStateStore store, TaskInfo task, String strategyName)
      throws Exception {
    this.store = store;
    this.task = task;
    this.strategyName = strategyName;
    this.own =
        store.getListState(
            new ListStateDescriptor<>(
                OWN,
                Types.TUPLE(
                    Types.INT,
                    Types.LONG,
                    Types.STRING,
                    PrimitiveArrayTypeInfo.LONG_PRIMITIVE_ARRAY_TYPE_INFO)));
  }

  void save(long watermark, long[] strategyState, boolean idle) throws Exception {
    own.update(
        List.of(
            Tuple4.of(task.getNumberOfParallelSubtasks(), watermark, strategyName, strategyState)));
    // As in a merge: having no W is the least of all, unless the partition is idle.
    int count = watermark == NO_TIME && idle ? 0 : task.getMaxNumberOfParallelSubtasks();
    copies(COPIES_PREFIX + task.getIndexOfThisSubtask())
        .update(Collections.nCopies(count, watermark));
  }

  /** Gives a fresh manager and strategy what was saved for them, if anything was. */
  void restore(WatermarkManager manager, BatchStrategy strategy) throws Exception {
    long least = takeLeastCopy();
    for (Tuple4<Integer, Long, String, long[]> saved : own.get()) {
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

  // Empties the lists too: left in place, they would be saved again and hold back the next rescale.
  private long takeLeastCopy() throws Exception {
    LongSummaryStatistics saved = new LongSummaryStatistics();
    for (String name : List.copyOf(store.getRegisteredStateNames())) {
      if (name.startsWith(COPIES_PREFIX)) {
        ListState<Long> copies = copies(name);
        copies.get().forEach(saved::accept);
        copies.clear();
      }
    }
    return saved.getCount() == 0 ? NO_TIME : saved.getMin();
  }

  private ListState<Long> copies(String name) throws Exception {
    return store.getListState(new ListStateDescriptor<>(name, Types.LONG));
  }
}
