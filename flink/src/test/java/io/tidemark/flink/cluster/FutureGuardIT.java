package io.tidemark.flink.cluster;

import static io.tidemark.flink.cluster.Streams.CONFIG;
import static io.tidemark.flink.cluster.Streams.LATE;
import static org.assertj.core.api.Assertions.assertThat;

import io.tidemark.core.WatermarkConfig;
import io.tidemark.flink.RecordWatermarks;
import java.time.Duration;
import java.util.List;
import java.util.stream.LongStream;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(Cluster.Resolver.class)
class FutureGuardIT {
  private static final long NOW = System.currentTimeMillis();
  private static final List<Long> LATER =
      LongStream.range(1, 101).map(i -> NOW + 1000 + 10 * i).boxed().toList();

  @Test
  void withTheGuardATimeAYearAheadMakesNoRecordLate(Cluster cluster) throws Exception {
    WatermarkConfig guarded = CONFIG.withMaxFutureSkew(Duration.ofHours(1));
    assertThat(lateRecords(cluster, RecordWatermarks.periodic(guarded))).isEmpty();
  }

  @Test
  void withFlinksGeneratorItMakesEveryLaterRecordLate(Cluster cluster) throws Exception {
    assertThat(
            lateRecords(cluster, WatermarkStrategy.forBoundedOutOfOrderness(CONFIG.maxLateness())))
        .containsAll(LATER);
  }

  private static List<Long> lateRecords(Cluster cluster, WatermarkStrategy<Long> watermarks)
      throws Exception {
    StreamExecutionEnvironment env = Cluster.environment(1);
    Feed<Long> feed = new Feed<>(1);
    SingleOutputStreamOperator<Long> windows =
        Streams.windows(Streams.records(env, feed, watermarks));
    Tap<Long> closed = Tap.on(windows);
    Tap<Long> late = Tap.on(windows.getSideOutput(LATE));
    try (Cluster.Job job = cluster.submit(env)) {
      feed.append(0, List.of(NOW, NOW + Duration.ofDays(365).toMillis(), NOW + 1000));
      job.await("a watermark that has seen the wrong time", () -> closed.records().contains(NOW));
      feed.append(0, LATER);
      feed.end();
      job.finish();
    }
    return late.records();
  }
}
