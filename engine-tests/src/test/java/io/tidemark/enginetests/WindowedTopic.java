package io.tidemark.enginetests;

import io.tidemark.core.WatermarkConfig;
import io.tidemark.flink.AdaptiveWatermarks;
import io.tidemark.flink.BatchWatermarks;
import io.tidemark.flink.RecordWatermarks;
import java.io.Serializable;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.serialization.AbstractDeserializationSchema;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.connector.kafka.source.KafkaSource;
import org.apache.flink.runtime.jobgraph.JobGraph;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.sink.v2.DiscardingSink;
import org.apache.flink.streaming.api.windowing.assigners.TumblingEventTimeWindows;
import org.apache.flink.util.OutputTag;

/**
 * A Flink job that reads a Kafka topic at 1,000 records a second a task, into windows of 1 s. A
 * record's Kafka timestamp is its event time.
 */
final class WindowedTopic implements Serializable {
  private static final long serialVersionUID = 1;
  private static final OutputTag<Long> LATE = new OutputTag<>("late", Types.LONG);

  // Static, since the job's functions reach the cluster as serialised copies.
  private static final Map<String, AtomicLong> COUNTS = new ConcurrentHashMap<>();

  enum Watermarks {
    FLINKS_OWN,
    RECORDS,
    ADAPTIVE,
    BATCHES,
    BATCHES_AS_ONE_PARTITION
  }

  enum Twist {
    NONE,
    SMALL_FETCHES,
    BACKPRESSURE,
    ALIGNMENT
  }

  final String name;

  WindowedTopic(String name) {
    this.name = name;
  }

  /** Returns how the Kafka client of a task calls itself. */
  String clientId(int task) {
    return "." + name + ".-" + task;
  }

  long count(String what) {
    return counter(what).get();
  }

  private AtomicLong counter(String what) {
    return COUNTS.computeIfAbsent(name + " " + what, key -> new AtomicLong());
  }

  JobGraph job(
      String broker,
      String topic,
      int parallelism,
      Watermarks watermarks,
      WatermarkConfig config,
      Twist twist) {
    var env = new StreamExecutionEnvironment(new Configuration()).setParallelism(parallelism);
    boolean small = twist == Twist.SMALL_FETCHES || twist == Twist.ALIGNMENT;
    KafkaSource<List<Long>> source =
        KafkaSource.<List<Long>>builder()
            .setBootstrapServers(broker)
            .setTopics(topic)
            .setClientIdPrefix("." + name + ".")
            .setProperty("max.partition.fetch.bytes", small ? "1" : "1048576")
            .setValueOnlyDeserializer(new BatchOfOne())
            .build();
    BatchWatermarks<Long> batches = BatchWatermarks.of(config, (one, time) -> time, LATE);
    WatermarkStrategy<List<Long>> strategy =
        switch (watermarks) {
          case FLINKS_OWN ->
              WatermarkStrategy.<List<Long>>forBoundedOutOfOrderness(config.maxLateness())
                  .withIdleness(config.idleTimeout().orElseThrow());
          case RECORDS -> RecordWatermarks.periodic(config);
          case ADAPTIVE -> AdaptiveWatermarks.periodic(config, 0.01);
          case BATCHES -> batches.forSource();
          case BATCHES_AS_ONE_PARTITION -> WatermarkStrategy.noWatermarks();
        };
    if (twist == Twist.ALIGNMENT) {
      strategy =
          strategy.withWatermarkAlignment(name, Duration.ofSeconds(100), Duration.ofMillis(200));
    }
    DataStream<List<Long>> read =
        env.fromSource(source, strategy, "events", Types.LIST(Types.LONG));

    SingleOutputStreamOperator<Long> records;
    if (watermarks == Watermarks.BATCHES) {
      records = batches.applyTo(read);
    } else if (watermarks == Watermarks.BATCHES_AS_ONE_PARTITION) {
      records = batches.asOnePartition().applyTo(read);
    } else {
      records = read.map(batch -> batch.get(0), Types.LONG);
    }
    DataStream<Long> worked =
        twist == Twist.BACKPRESSURE
            // Large records fill the buffers before the slow task.
            ? records
                .map(one -> new byte[1000])
                .returns(byte[].class)
                .map(large -> work(), Types.LONG)
                .startNewChain()
            : records.map(one -> work(), Types.LONG);
    SingleOutputStreamOperator<Long> windows =
        worked
            .windowAll(TumblingEventTimeWindows.of(Duration.ofSeconds(1)))
            .sideOutputLateData(LATE)
            .reduce(Long::sum);
    tally(windows, "windows");
    tally(windows.getSideOutput(LATE), "late");
    tally(records.getSideOutput(LATE), "late");
    tally(records.getSideOutput(LATE), "read"); // Dropped before the work.
    return env.getStreamGraph().getJobGraph();
  }

  private long work() {
    LockSupport.parkNanos(1_000_000);
    return counter("read").incrementAndGet();
  }

  private void tally(DataStream<Long> stream, String what) {
    int parallelism = stream.getParallelism();
    stream
        .map(one -> counter(what).incrementAndGet(), Types.LONG)
        .setParallelism(parallelism)
        .sinkTo(new DiscardingSink<>())
        .setParallelism(parallelism);
  }

  private static final class BatchOfOne extends AbstractDeserializationSchema<List<Long>> {
    private static final long serialVersionUID = 1;

    BatchOfOne() {
      super(Types.LIST(Types.LONG));
    }

    @Override
    public List<Long> deserialize(byte[] value) {
      return List.of(1L);
    }
  }
}
