package io.tidemark.flink;

import static io.tidemark.flink.Subtask.CONFIG;
import static io.tidemark.flink.Subtask.MAX_PARALLELISM;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.apache.flink.runtime.checkpoint.OperatorStateRepartitioner;
import org.apache.flink.runtime.checkpoint.OperatorSubtaskState;
import org.apache.flink.runtime.checkpoint.RoundRobinOperatorStateRepartitioner;
import org.apache.flink.runtime.checkpoint.StateObjectCollection;
import org.apache.flink.runtime.state.OperatorStateHandle;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PartitionCheckpointTest {
  private static final OperatorStateRepartitioner<OperatorStateHandle> REPARTITIONER =
      RoundRobinOperatorStateRepartitioner.INSTANCE;

  private final List<Subtask> job = new ArrayList<>();

  @AfterEach
  void stop() throws Exception {
    for (Subtask subtask : job) {
      subtask.close();
    }
    job.clear();
  }

  @Test
  void atTheSameParallelismEachGetsItsOwnAndEmitsItAgain() throws Exception {
    restart("exact", 3);
    job.get(0).batch(500);
    job.get(2).batch(100);
    for (int round = 0; round < 2; round++) {
      assertThat(restart("exact", 3)).containsExactly("[wm 489]", "[]", "[wm 89]");
    }
    assertThat(job.get(0).batch(489, 490).late()).containsExactly(489L);
    assertThat(job.get(1).batch(5).late()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 4, 7, MAX_PARALLELISM})
  void afterARescaleAllGetTheLeast(int parallelism) throws Exception {
    restart("exact", 3);
    job.get(0).batch(500);
    job.get(1).batch(100);
    job.get(2).batch(900);
    assertThat(restart("exact", parallelism)).hasSize(parallelism).containsOnly("[wm 89]");

    for (Subtask subtask : job) {
      subtask.batch(2000);
    }
    assertThat(restart("exact", 5)).as("the first three are forgotten").containsOnly("[wm 1989]");
  }

  @Test
  void aSubtaskWithoutWLeavesAllWithoutOneUnlessItWasIdle() throws Exception {
    restart("exact", 2);
    job.get(0).batch(500);
    assertThat(restart("exact", 3)).containsOnly("[]");

    job.get(0).batch(500);
    job.get(1).batch(100).waitUntil(15_000);
    job.get(2).waitUntil(15_000);
    assertThat(restart("exact", 2)).containsOnly("[wm 89]");
  }

  @Test
  void theStrategysStateComesBack() throws Exception {
    restart("conditional", 1);
    job.get(0).batch(100);
    restart("conditional", 1);
    assertThat(job.get(0).batch(150).batch(151).drain()).containsExactly("150", "151", "wm 140");
  }

  @Test
  void aHeldTimeComesBackButIsNotHandedToOtherPartitions() throws Exception {
    restart("epoch", 1);
    job.get(0).batch(100).batch(200);
    restart("epoch", 1);
    job.get(0).setProcessingTime(11);
    assertThat(job.get(0).batch().batch(300).drain()).containsExactly("wm 189", "300");

    assertThat(restart("epoch", 2)).containsOnly("[wm 189]");
    for (Subtask subtask : job) {
      subtask.endInput();
      assertThat(subtask.drain()).containsExactly("end");
    }
  }

  @Test
  void anotherStrategyKeepsWAndStartsAfresh() throws Exception {
    restart("epoch", 1);
    job.get(0).batch(100).batch(200);
    assertThat(restart("conditional", 1)).containsExactly("[wm 89]");
    assertThat(job.get(0).batch(101).drain()).containsExactly("101", "wm 90");
  }

  @Test
  void theEndOfInputIsNotSavedAsW() throws Exception {
    restart("exact", 1);
    job.get(0).batch(100).endInput();
    assertThat(restart("exact", 1)).containsExactly("[wm 89]");
  }

  /** Starts the job, from a checkpoint if it is running, and returns what each subtask emitted. */
  private List<String> restart(String strategy, int parallelism) throws Exception {
    List<List<OperatorStateHandle>> saved = new ArrayList<>();
    for (Subtask subtask : job) {
      saved.add(List.copyOf(subtask.snapshot(1, 1).getManagedOperatorState()));
    }
    stop();
    var shares =
        saved.isEmpty() ? null : REPARTITIONER.repartitionState(saved, saved.size(), parallelism);
    for (int i = 0; i < parallelism; i++) {
      OperatorSubtaskState state =
          shares == null
              ? null
              : OperatorSubtaskState.builder()
                  .setManagedOperatorState(new StateObjectCollection<>(shares.get(i)))
                  .build();
      job.add(Subtask.start(Subtask.spec(CONFIG).withStrategy(strategy), parallelism, i, state));
    }
    return job.stream().map(subtask -> subtask.drain().toString()).toList();
  }
}
