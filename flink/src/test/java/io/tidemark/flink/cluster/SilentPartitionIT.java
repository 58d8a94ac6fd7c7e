package io.tidemark.flink.cluster;

import static io.tidemark.flink.cluster.Streams.CONFIG;
import static org.assertj.core.api.Assertions.assertThat;

import io.tidemark.core.WatermarkConfig;
import io.tidemark.flink.RecordWatermarks;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(Cluster.Resolver.class)
class SilentPartitionIT {
  private static final WatermarkConfig IDLING = CONFIG.withIdleTimeout(Duration.ofMillis(300));

  @Test
  void windowsCloseBehindTheWatermarkStrategy(Cluster cluster) throws Exception {
    StreamExecutionEnvironment env = Cluster.environment(2);
    Feed<Long> feed = new Feed<>(2);
    check(
        cluster,
        env,
        config -> Streams.records(env, feed, RecordWatermarks.periodic(config)),
        (partition, time) -> feed.append(partition, List.of(time)));
  }

  @Test
  void windowsCloseBehindTheBatchOperator(Cluster cluster) throws Exception {
    StreamExecutionEnvironment env = Cluster.environment(2);
    Feed<List<Long>> feed = new Feed<>(2);
    check(
        cluster,
        env,
        config -> Streams.judge(config).applyTo(Streams.batches(env, feed)),
        (partition, time) -> feed.append(partition, List.of(List.of(time))));
  }

  /** Runs one feed through two dataflows, of which only one has an idle timeout. */
  private static void check(
      Cluster cluster,
      StreamExecutionEnvironment env,
      Function<WatermarkConfig, DataStream<Long>> dataflow,
      BiConsumer<Integer, Long> append)
      throws Exception {
    Tap<Long> withTimeout = Tap.on(Streams.windows(dataflow.apply(IDLING)));
    Tap<Long> without = Tap.on(Streams.windows(dataflow.apply(CONFIG)));
    try (Cluster.Job job = cluster.submit(env)) {
      job.awaitRunning();
      AtomicLong time = new AtomicLong();
      job.await(
          "windows close while partition 0 keeps sending and 1 never has",
          () -> {
            append.accept(0, time.getAndAdd(50));
            return withTimeout.records().size() >= 3;
          });
      assertThat(withTimeout.records()).startsWith(0L, 100L, 200L);
      assertThat(without.records()).isEmpty();

      append.accept(1, time.get());
      job.await("the control's close once partition 1 sends", () -> without.records().size() >= 3);
    }
  }
}
