package io.tidemark.flink.cluster;

import static io.tidemark.flink.cluster.Streams.CONFIG;
import static org.assertj.core.api.Assertions.assertThat;

import io.tidemark.core.LatePolicy;
import io.tidemark.core.WatermarkConfig;
import io.tidemark.flink.RecordWatermarks;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(Cluster.Resolver.class)
class MetricsIT {
  private static final WatermarkConfig GUARDED = CONFIG.withMaxFutureSkew(Duration.ofHours(1));

  @Test
  void theStrategyReportsAllSplitsOfASubtask(Cluster cluster) throws Exception {
    StreamExecutionEnvironment env = Cluster.environment(1);
    Feed<Long> feed = new Feed<>(2);
    feed.append(0, List.of(100L, 89L, Long.MAX_VALUE));
    feed.append(1, List.of(50L, 39L, 38L, Long.MAX_VALUE));
    feed.end();
    Tap.on(Streams.records(env, feed, RecordWatermarks.periodic(GUARDED)));
    assertThat(counts(cluster, env)).containsExactly(3L, 0L, 2L);
  }

  @Test
  void theBatchOperatorReportsLateDroppedAndFuture(Cluster cluster) throws Exception {
    StreamExecutionEnvironment env = Cluster.environment(2);
    Feed<List<Long>> feed = new Feed<>(2);
    feed.append(0, List.of(List.of(100L, 89L, Long.MAX_VALUE), List.of(88L)));
    feed.append(1, List.of(List.of(50L, 39L)));
    feed.end();
    Tap.on(
        Streams.judge(GUARDED.withLatePolicy(LatePolicy.DROP)).applyTo(Streams.batches(env, feed)));
    assertThat(counts(cluster, env)).containsExactly(3L, 3L, 1L);
  }

  @Test
  void theGaugesShowTheLagTheIdleSplitsAndTheBound(Cluster cluster) throws Exception {
    StreamExecutionEnvironment env = Cluster.environment(1);
    Feed<Long> feed = new Feed<>(3);
    long anHourAgo = System.currentTimeMillis() - 3_600_000;
    feed.append(0, List.of(anHourAgo));
    WatermarkConfig config = CONFIG.withIdleTimeout(Duration.ofMillis(20));
    Tap.on(Streams.records(env, feed, RecordWatermarks.periodic(config)));
    try (Cluster.Job job = cluster.submit(env)) {
      job.await("three idle splits", () -> job.gauge("idleSplits").equals(List.of(3)));
      assertThat(job.gauge("boundMillis")).containsExactly(10L);
      assertThat((Long) job.gauge("watermarkLagMillis").get(0))
          .isBetween(3_600_010L, System.currentTimeMillis() - anHourAgo + 10);
    }
  }

  private static List<Long> counts(Cluster cluster, StreamExecutionEnvironment env)
      throws Exception {
    try (Cluster.Job job = cluster.submit(env)) {
      job.finish();
      return Stream.of("lateRecords", "droppedRecords", "futureRecords").map(job::count).toList();
    }
  }
}
