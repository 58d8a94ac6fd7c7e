package io.tidemark.flink.cluster;

import static io.tidemark.flink.cluster.Streams.CONFIG;

import io.tidemark.core.LatePolicy;
import io.tidemark.strategies.StrategySettings;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.MemorySize;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/**
 * The job whose savepoints are in src/test/resources/savepoints. Each was written by {@link #main},
 * with the Flink that its folder names, and the jars of the commit that it names or else of
 * 98b06fe, which had no adaptive strategy. They stand for what users have stored, so add new ones
 * and never rewrite these.
 */
final class SavepointFixture {
  /** The time of each subtask's first record. Its second came 20 ms later, in another batch. */
  static final List<Long> FIRST_TIMES = List.of(500L, 100L, 900L);

  private SavepointFixture() {}

  /** Adds an operator for the default strategy and for each that has state, and taps them. */
  static Map<String, Tap<Long>> judge(DataStream<List<Long>> batches) {
    StrategySettings settings = StrategySettings.defaults().withEpoch(Duration.ofDays(36_500));
    Map<String, Tap<Long>> taps = new HashMap<>();
    for (String name : List.of("exact", "epoch", "conditional")) {
      var spec = Streams.judge(CONFIG.withLatePolicy(LatePolicy.DROP)).withStrategy(name, settings);
      taps.put(name, Tap.on(spec.applyTo(batches).uid(name)));
    }
    return taps;
  }

  /** Returns a batch of 1,000 times, each up to 50 ms behind its turn. */
  static List<Long> disorderly(long first) {
    return LongStream.range(first, first + 1000).map(i -> i - i * 37 % 51).boxed().toList();
  }

  /** Adds an operator that has learnt a bound from {@code disorderly(0)}, and taps it. */
  static Tap<Long> adapt(DataStream<List<Long>> batches) {
    var spec = Streams.judge(CONFIG.withMaxLateness(Duration.ofMinutes(1)));
    return Tap.on(spec.withStrategy("adaptive").applyTo(batches).uid("adaptive"));
  }

  /** Writes a savepoint as the folder that the argument names. */
  public static void main(String[] args) throws Exception {
    // State that is kept inside the metadata would bring along the path that it was written to.
    Configuration inFiles =
        new Configuration()
            .set(CheckpointingOptions.CHECKPOINT_STORAGE, "filesystem")
            .set(CheckpointingOptions.FS_SMALL_FILE_THRESHOLD, MemorySize.ZERO);
    String scratch = Files.createTempDirectory("savepoint").toUri().toString();
    inFiles.set(CheckpointingOptions.CHECKPOINTS_DIRECTORY, scratch);
    StreamExecutionEnvironment env = Cluster.environment(FIRST_TIMES.size(), inFiles);
    Feed<List<Long>> feed = new Feed<>(FIRST_TIMES.size());
    for (int subtask = 0; subtask < FIRST_TIMES.size(); subtask++) {
      long first = FIRST_TIMES.get(subtask);
      feed.append(subtask, List.of(List.of(first), List.of(first + 20)));
    }
    var taps = judge(Streams.batches(env, feed).uid("first source")).values();
    Feed<List<Long>> learning = new Feed<>(FIRST_TIMES.size());
    learning.append(0, List.of(disorderly(0)));
    Tap<Long> adaptive = adapt(Streams.batches(env, learning).uid("second source"));
    try (Cluster cluster = new Cluster();
        Cluster.Job job = cluster.submit(env)) {
      job.awaitRunning();
      job.await("the batch to learn from", () -> adaptive.records().size() == 1000);
      job.await(
          "all records",
          () -> taps.stream().allMatch(tap -> tap.records().size() == 2 * FIRST_TIMES.size()));
      Files.move(Path.of(URI.create(job.savepoint(scratch))), Path.of(args[0]));
    }
  }
}
