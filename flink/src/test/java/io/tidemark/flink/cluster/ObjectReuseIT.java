package io.tidemark.flink.cluster;

import static io.tidemark.flink.cluster.Streams.CONFIG;
import static org.assertj.core.api.Assertions.assertThat;

import io.tidemark.flink.BatchWatermarks;
import java.util.List;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.util.OutputTag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(Cluster.Resolver.class)
class ObjectReuseIT {
  @Test
  void readersThatChangeRecordsDisturbNeitherTheVerdictsNorEachOther(Cluster cluster)
      throws Exception {
    StreamExecutionEnvironment env = Cluster.environment(1);
    env.getConfig().enableObjectReuse();
    Feed<List<long[]>> feed = new Feed<>(1);
    feed.append(0, List.of(List.of(new long[] {100}, new long[] {50}, new long[] {95})));
    feed.end();
    // Anonymous, as users write it, and so tied to this test, which is not serialisable.
    OutputTag<long[]> tag = new OutputTag<long[]>("late") {};
    SingleOutputStreamOperator<long[]> records =
        BatchWatermarks.of(CONFIG, (record, batchTime) -> record[0], tag)
            .asOnePartition()
            .applyTo(
                env.fromSource(
                    feed,
                    WatermarkStrategy.noWatermarks(),
                    "batches",
                    Types.LIST(tag.getTypeInfo())));
    Tap<Long> main = Tap.on(records.map(ObjectReuseIT::readAndSpoil));
    Tap<Long> late = Tap.on(records.getSideOutput(tag).map(ObjectReuseIT::readAndSpoil));
    try (Cluster.Job job = cluster.submit(env)) {
      job.finish();
    }
    assertThat(main.records()).containsExactly(100L, 50L, 95L);
    assertThat(late.records()).containsExactly(50L);
  }

  private static Long readAndSpoil(long[] record) {
    long time = record[0];
    record[0] = -1;
    return time;
  }
}
