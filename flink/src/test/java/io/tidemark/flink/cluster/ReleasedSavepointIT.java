package io.tidemark.flink.cluster;

import static io.tidemark.flink.cluster.SavepointFixture.FIRST_TIMES;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.StateRecoveryOptions;
import org.apache.flink.runtime.util.EnvironmentInformation;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Restores the savepoints that the releases wrote. */
@ExtendWith(Cluster.Resolver.class)
class ReleasedSavepointIT {
  private static final long END = Long.MAX_VALUE;

  // Flink does not read the savepoints of a later line.
  static List<String> savepoints() {
    List<String> flinks =
        EnvironmentInformation.getVersion().startsWith("1.")
            ? List.of("flink-1.20.5")
            : List.of("flink-1.20.5", "flink-2.3.0");
    return flinks.stream().flatMap(flink -> Stream.of(flink, flink + "-e5394c7")).toList();
  }

  static Stream<String> savepointsWithAnAdaptiveBound() {
    return savepoints().stream().filter(name -> name.endsWith("e5394c7"));
  }

  @ParameterizedTest
  @MethodSource("savepointsWithAnAdaptiveBound")
  void anAdaptiveBoundKeepsWhatItHadLearnt(String savepoint, Cluster cluster) throws Exception {
    Feed<List<Long>> feed = new Feed<>(FIRST_TIMES.size());
    feed.append(0, List.of(List.of(2000L)));
    feed.end();
    StreamExecutionEnvironment env = restoring(savepoint, FIRST_TIMES.size());
    Tap<Long> tap = SavepointFixture.adapt(Streams.batches(env, feed));
    try (Cluster.Job job = cluster.submit(env)) {
      job.finish();
    }

    // Without its state it would open with a bound of 10 s, and W would stay.
    assertThat(tap.watermarks(0, 0)).hasSize(3).endsWith(END);
    assertThat(tap.watermarks(0, 0).get(1)).isGreaterThan(1000);
  }

  @ParameterizedTest
  @MethodSource("savepoints")
  void eachSubtaskGetsItsWAndItsStrategysState(String savepoint, Cluster cluster) throws Exception {
    Feed<List<Long>> feed = new Feed<>(FIRST_TIMES.size());
    for (int subtask = 0; subtask < FIRST_TIMES.size(); subtask++) {
      long first = FIRST_TIMES.get(subtask);
      feed.append(subtask, List.of(List.of(first + 15, first - 11)));
    }
    Map<String, Tap<Long>> taps = resume(cluster, savepoint, FIRST_TIMES.size(), feed);

    for (int subtask = 0; subtask < FIRST_TIMES.size(); subtask++) {
      long first = FIRST_TIMES.get(subtask);
      assertThat(taps.get("exact").watermarks(subtask, 0)).containsExactly(first + 9, END);
      // Without its state, either of these two would emit first + 4.
      assertThat(taps.get("epoch").watermarks(subtask, 0))
          .containsExactly(first - 11, first + 9, END);
      assertThat(taps.get("conditional").watermarks(subtask, 0)).containsExactly(first - 11, END);
    }
    assertThat(taps.values())
        .allSatisfy(tap -> assertThat(tap.records()).containsExactlyInAnyOrder(515L, 115L, 915L));
  }

  @ParameterizedTest
  @MethodSource("savepoints")
  void afterARescaleAllGetTheLeastW(String savepoint, Cluster cluster) throws Exception {
    for (int parallelism : new int[] {2, 5}) {
      Map<String, Tap<Long>> taps =
          resume(cluster, savepoint, parallelism, new Feed<>(parallelism));
      for (int subtask = 0; subtask < parallelism; subtask++) {
        assertThat(taps.get("exact").watermarks(subtask, 0)).containsExactly(109L, END);
        assertThat(taps.get("epoch").watermarks(subtask, 0)).containsExactly(89L, END);
        assertThat(taps.get("conditional").watermarks(subtask, 0)).containsExactly(89L, END);
      }
    }
  }

  private static Map<String, Tap<Long>> resume(
      Cluster cluster, String savepoint, int parallelism, Feed<List<Long>> feed) throws Exception {
    StreamExecutionEnvironment env = restoring(savepoint, parallelism);
    Map<String, Tap<Long>> taps = SavepointFixture.judge(Streams.batches(env, feed));
    feed.end();
    try (Cluster.Job job = cluster.submit(env)) {
      job.finish();
    }
    return taps;
  }

  private static StreamExecutionEnvironment restoring(String savepoint, int parallelism) {
    Path folder = Path.of("src/test/resources/savepoints", savepoint);
    Configuration restore =
        new Configuration()
            .set(StateRecoveryOptions.SAVEPOINT_PATH, folder.toUri().toString())
            .set(StateRecoveryOptions.SAVEPOINT_IGNORE_UNCLAIMED_STATE, true); // The old source's.
    return Cluster.environment(parallelism, restore);
  }
}
