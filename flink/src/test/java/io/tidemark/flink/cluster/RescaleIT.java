package io.tidemark.flink.cluster;

import static io.tidemark.flink.cluster.Streams.CONFIG;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.StateRecoveryOptions;
import org.apache.flink.runtime.execution.ExecutionState;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

@ExtendWith(Cluster.Resolver.class)
class RescaleIT {
  @Test
  void checkpointsOutliveAnEndedSubtaskAndARescaleGivesAllTheLeastW(
      Cluster cluster, @TempDir Path folder) throws Exception {
    StreamExecutionEnvironment before = Cluster.environment(3);
    before.enableCheckpointing(50);
    Feed<List<Long>> feed = new Feed<>(3);
    Tap<Long> tap = judged(before, feed);
    String savepoint;
    try (Cluster.Job job = cluster.submit(before)) {
      feed.append(0, List.of(List.of(500L)));
      feed.append(1, List.of(List.of(100L)));
      feed.append(2, List.of(List.of(900L)));
      feed.end(2);
      job.await("all records", () -> tap.records().size() == 3);
      // A subtask finishes only once a checkpoint has completed after its input ended.
      job.await("subtask 2 finishes", () -> job.taskStates().contains(ExecutionState.FINISHED));
      savepoint = job.savepoint(folder.toUri().toString());
    }

    StreamExecutionEnvironment after =
        Cluster.environment(
            4, new Configuration().set(StateRecoveryOptions.SAVEPOINT_PATH, savepoint));
    Feed<List<Long>> empty = new Feed<>(4);
    empty.end();
    Tap<Long> restored = judged(after, empty);
    try (Cluster.Job job = cluster.submit(after)) {
      job.finish();
    }
    for (int subtask = 0; subtask < 4; subtask++) {
      assertThat(restored.watermarks(subtask, 0)).containsExactly(89L, Long.MAX_VALUE);
    }
  }

  private static Tap<Long> judged(StreamExecutionEnvironment env, Feed<List<Long>> feed) {
    return Tap.on(Streams.judge(CONFIG).applyTo(Streams.batches(env, feed)).uid("judge"));
  }
}
