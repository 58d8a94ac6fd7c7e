package io.tidemark.flink;

import static io.tidemark.core.EventTime.NO_TIME;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import org.apache.flink.api.common.ExecutionConfig;
import org.apache.flink.api.common.TaskInfo;
import org.apache.flink.api.common.TaskInfoImpl;
import org.apache.flink.api.common.functions.AggregateFunction;
import org.apache.flink.api.common.state.ListStateDescriptor;
import org.apache.flink.api.common.state.OperatorStateStore;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.core.fs.CloseableRegistry;
import org.apache.flink.runtime.checkpoint.CheckpointOptions;
import org.apache.flink.runtime.checkpoint.RoundRobinOperatorStateRepartitioner;
import org.apache.flink.runtime.state.DefaultOperatorStateBackendBuilder;
import org.apache.flink.runtime.state.OperatorStateBackend;
import org.apache.flink.runtime.state.OperatorStateHandle;
import org.apache.flink.runtime.state.memory.MemCheckpointStreamFactory;
import org.apache.flink.runtime.taskexecutor.GlobalAggregateManager;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Hundreds of subtasks, with Flink's state backend and repartitioner but without its tasks. */
class WideRescaleTest {
  private static final int MAX_PARALLELISM = 1024;
  private static final long HEAP_LIMIT = 100_000_000;

  private final List<OperatorStateBackend> backends = new ArrayList<>();
  private final List<PartitionCheckpoint> subtasks = new ArrayList<>();

  @ParameterizedTest
  @CsvSource({"512, 513", "512, 1024", "512, 3", "128, 512"})
  void allGetTheLeastWithinTheHeapLimit(int from, int to) throws Exception {
    start(Collections.nCopies(from, List.of()));
    assertThat(start(rescale(save(WideRescaleTest::leastIs7), to))).hasSize(to).containsOnly(7L);
  }

  @Test
  void aSubtaskWithoutWLeavesAllWithoutOneUnlessItHasNoSay() throws Exception {
    start(Collections.nCopies(200, List.of()));
    var saved = save(subtask -> OptionalLong.of(subtask == 5 ? NO_TIME : 9));
    assertThat(start(rescale(saved, 201))).containsOnly(NO_TIME);
    saved = save(subtask -> subtask == 5 ? OptionalLong.of(9) : OptionalLong.empty());
    assertThat(start(rescale(saved, 202))).containsOnly(9L);
    saved = save(subtask -> OptionalLong.of(20));
    assertThat(start(rescale(saved, 203))).as("the old least is forgotten").containsOnly(20L);
  }

  @Test
  void theNamesOfAnEarlierParallelismAreNotSavedAgain() throws Exception {
    start(Collections.nCopies(100, List.of()));
    start(rescale(save(WideRescaleTest::leastIs7), 101));
    assertThat(save(WideRescaleTest::leastIs7))
        .allSatisfy(state -> assertThat(state.get(0).getStateNameToPartitionOffsets()).hasSize(1));
  }

  @Test
  void aBackendThatKeepsOldNamesStillForgetsTheirW() throws Exception {
    start(Collections.nCopies(2, List.of()));
    start(rescale(save(subtask -> OptionalLong.of(7)), 1), WideRescaleTest::withFixedNames);
    assertThat(start(rescale(save(subtask -> OptionalLong.of(20)), 2))).containsExactly(20L, 20L);
  }

  @Test
  void aWideJobOfTheFirstReleaseRescalesCheaplyAfterOneRestart() throws Exception {
    start(Collections.nCopies(512, List.of()));
    for (int i = 0; i < backends.size(); i++) { // It gave each subtask a name, however many.
      backends
          .get(i)
          .getListState(new ListStateDescriptor<>("tidemark-watermark-" + i, Types.LONG))
          .update(Collections.nCopies(MAX_PARALLELISM, 1000L + i));
    }
    assertThat(start(snapshot())).startsWith(1000L, 1001L).endsWith(1511L);
    assertThat(start(rescale(save(WideRescaleTest::leastIs7), 513))).containsOnly(7L);
  }

  private static OptionalLong leastIs7(int subtask) {
    return OptionalLong.of(subtask == 77 ? 7 : 1000 + subtask);
  }

  /** Starts a job with a subtask for each share of state, and returns the least W that each got. */
  private List<Long> start(List<List<OperatorStateHandle>> shares) throws Exception {
    return start(shares, store -> store);
  }

  private List<Long> start(
      List<List<OperatorStateHandle>> shares, UnaryOperator<OperatorStateStore> view)
      throws Exception {
    backends.clear();
    subtasks.clear();
    GlobalAggregateManager jobManager = new Aggregates();
    List<Long> restored = new ArrayList<>();
    for (int i = 0; i < shares.size(); i++) {
      OperatorStateBackend backend =
          new DefaultOperatorStateBackendBuilder(
                  getClass().getClassLoader(),
                  new ExecutionConfig(),
                  false,
                  shares.get(i),
                  new CloseableRegistry())
              .build();
      TaskInfo task = new TaskInfoImpl("task", MAX_PARALLELISM, i, shares.size(), 0);
      backends.add(backend);
      subtasks.add(
          new PartitionCheckpoint(
              view.apply(backend), task, new Census(jobManager, "operator", task)));
      restored.add(subtasks.get(i).restoreLeast());
    }
    return restored;
  }

  private List<List<OperatorStateHandle>> save(IntFunction<OptionalLong> watermarkOf)
      throws Exception {
    for (int i = 0; i < subtasks.size(); i++) {
      subtasks.get(i).saveCopies(1, watermarkOf.apply(i));
    }
    return snapshot();
  }

  private List<List<OperatorStateHandle>> snapshot() throws Exception {
    var storage = new MemCheckpointStreamFactory(1 << 20);
    List<List<OperatorStateHandle>> saved = new ArrayList<>();
    for (OperatorStateBackend backend : backends) {
      var snapshot =
          backend.snapshot(1, 1, storage, CheckpointOptions.forCheckpointWithDefaultLocation());
      snapshot.run();
      saved.add(List.of(snapshot.get().getJobManagerOwnedSnapshot()));
    }
    return saved;
  }

  /** Does the JobManager's part. It cannot need more heap than it allocates. */
  private static List<List<OperatorStateHandle>> rescale(
      List<List<OperatorStateHandle>> saved, int parallelism) {
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    long before = threads.getCurrentThreadAllocatedBytes();
    var shares =
        RoundRobinOperatorStateRepartitioner.INSTANCE.repartitionState(
            saved, saved.size(), parallelism);
    assertThat(threads.getCurrentThreadAllocatedBytes() - before).isBetween(1L, HEAP_LIMIT);
    return shares;
  }

  private static OperatorStateStore withFixedNames(OperatorStateStore store) {
    return (OperatorStateStore)
        Proxy.newProxyInstance(
            WideRescaleTest.class.getClassLoader(),
            new Class<?>[] {OperatorStateStore.class},
            (proxy, method, arguments) -> {
              Object result = method.invoke(store, arguments);
              return result instanceof Set<?> names ? Set.copyOf(names) : result;
            });
  }

  /** Keeps global aggregates as a JobManager does. */
  private static final class Aggregates implements GlobalAggregateManager {
    private final Map<String, Object> accumulators = new HashMap<>();

    @Override
    @SuppressWarnings("unchecked")
    public <I, A, O> O updateGlobalAggregate(
        String name, Object value, AggregateFunction<I, A, O> function) {
      A before = (A) accumulators.computeIfAbsent(name, absent -> function.createAccumulator());
      A after = function.add((I) value, before);
      accumulators.put(name, after);
      return function.getResult(after);
    }
  }
}
