package io.tidemark.flink.cluster;

import io.tidemark.core.WatermarkConfig;
import io.tidemark.flink.BatchWatermarks;
import java.time.Duration;
import java.util.List;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.windowing.assigners.TumblingEventTimeWindows;
import org.apache.flink.util.OutputTag;

/** The parts that the test jobs are made of. Each record is its own event time. */
final class Streams {
  static final OutputTag<Long> LATE = new OutputTag<>("late", Types.LONG);
  static final WatermarkConfig CONFIG =
      WatermarkConfig.defaults()
          .withMaxLateness(Duration.ofMillis(10))
          .withMinAdvance(Duration.ZERO)
          .withoutMaxFutureSkew();

  private Streams() {}

  static DataStream<Long> records(
      StreamExecutionEnvironment env, Feed<Long> feed, WatermarkStrategy<Long> watermarks) {
    return env.fromSource(
        feed, watermarks.withTimestampAssigner((time, previous) -> time), "records", Types.LONG);
  }

  static SingleOutputStreamOperator<List<Long>> batches(
      StreamExecutionEnvironment env, Feed<List<Long>> feed) {
    return env.fromSource(
        feed, WatermarkStrategy.noWatermarks(), "batches", Types.LIST(Types.LONG));
  }

  static BatchWatermarks<Long> judge(WatermarkConfig config) {
    return BatchWatermarks.of(config, (time, batchTime) -> time, LATE).asOnePartition();
  }

  /** Returns the least time in each window of 100 ms, with late records in {@link #LATE}. */
  static SingleOutputStreamOperator<Long> windows(DataStream<Long> records) {
    return records
        .windowAll(TumblingEventTimeWindows.of(Duration.ofMillis(100)))
        .sideOutputLateData(LATE)
        .reduce(Math::min);
  }
}
