package io.tidemark.enginetests;

import static java.time.Duration.ofMillis;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Properties;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.common.serialization.StringSerializer;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.StreamsConfig;
import org.apache.kafka.streams.TestInputTopic;
import org.apache.kafka.streams.TopologyTestDriver;
import org.apache.kafka.streams.kstream.EmitStrategy;
import org.apache.kafka.streams.kstream.KGroupedStream;
import org.apache.kafka.streams.kstream.KStream;
import org.apache.kafka.streams.kstream.Materialized;
import org.apache.kafka.streams.kstream.Materialized.StoreType;
import org.apache.kafka.streams.kstream.Reducer;
import org.apache.kafka.streams.kstream.SessionWindows;
import org.apache.kafka.streams.kstream.TimeWindows;
import org.apache.kafka.streams.kstream.Windowed;
import org.apache.kafka.streams.processor.StateStore;

/** Kafka Streams, with a task for each partition. A test driver is one task. */
final class KafkaStreamsTasks implements RealEngine {
  private static final String TOPIC = "events";
  private static final Reducer<String> LIST_LINES = (left, right) -> left + "," + right;

  private final StoreType stores;
  private final Path folder;
  private long clock;

  KafkaStreamsTasks(StoreType stores, Path folder) {
    this.stores = stores;
    this.folder = folder;
  }

  @Override
  public String name() {
    return "kafka-streams";
  }

  @Override
  public Outcome run(Trial trial) {
    Setup job = trial.job();
    boolean sessions = job.windows().kind() == WindowShape.Kind.SESSION;
    boolean seesClosing = !sessions || stores == StoreType.ROCKS_DB;
    long endAfterLast = sessions ? job.windows().size() : 0;
    WindowResults results = new WindowResults(trial);
    for (int partition : trial.trace().partitions()) {
      StreamsBuilder builder = new StreamsBuilder();
      KGroupedStream<String, String> byKey = builder.<String, String>stream(TOPIC).groupByKey();
      aggregate(byKey, job, false)
          // A session that merges into another is withdrawn with a null.
          .filter((key, lines) -> lines != null)
          .foreach((key, lines) -> results.add(key.window().end(), lines));
      if (seesClosing) {
        aggregate(byKey, job, true)
            .foreach((key, lines) -> results.closed(key.window().end() + endAfterLast, clock));
      }
      runTask(builder, trial.trace(), partition);
    }
    return seesClosing ? results.dropsAndClosedWindows() : results.dropsOnly();
  }

  private KStream<Windowed<String>, String> aggregate(
      KGroupedStream<String, String> byKey, Setup job, boolean onClose) {
    Duration size = ofMillis(job.windows().size());
    Duration slide = ofMillis(job.windows().slide());
    Duration grace = ofMillis(job.bound());
    EmitStrategy emit = onClose ? EmitStrategy.onWindowClose() : EmitStrategy.onWindowUpdate();
    if (job.windows().kind() == WindowShape.Kind.SESSION) {
      return byKey
          .windowedBy(SessionWindows.ofInactivityGapAndGrace(size, grace))
          .emitStrategy(emit)
          .reduce(LIST_LINES, store(false))
          .toStream();
    }
    return byKey
        .windowedBy(TimeWindows.ofSizeAndGrace(size, grace).advanceBy(slide))
        .emitStrategy(emit)
        .reduce(LIST_LINES, store(onClose))
        .toStream();
  }

  private <S extends StateStore> Materialized<String, String, S> store(boolean outlivesWindows) {
    Materialized<String, String, S> store =
        Materialized.<String, String, S>as(stores).withCachingDisabled().withLoggingDisabled();
    return outlivesWindows ? store.withRetention(Duration.ofDays(1)) : store;
  }

  private void runTask(StreamsBuilder builder, Trace trace, int partition) {
    try (TopologyTestDriver task = new TopologyTestDriver(builder.build(), settings())) {
      TestInputTopic<String, String> topic =
          task.createInputTopic(TOPIC, new StringSerializer(), new StringSerializer());
      clock = trace.firstClock();
      for (TraceEvent event : trace.events()) {
        clock = Math.max(clock, event.arrival());
        if (event.partition() == partition) {
          topic.pipeInput(event.key(), Integer.toString(event.line()), event.time());
        }
      }
    }
  }

  private Properties settings() {
    Properties settings = new Properties();
    settings.put(StreamsConfig.STATE_DIR_CONFIG, folder.resolve("state").toString());
    settings.put(StreamsConfig.DEFAULT_KEY_SERDE_CLASS_CONFIG, Serdes.StringSerde.class);
    settings.put(StreamsConfig.DEFAULT_VALUE_SERDE_CLASS_CONFIG, Serdes.StringSerde.class);
    // By default, closed windows are looked for once a second of wall time.
    settings.put(StreamsConfig.InternalConfig.EMIT_INTERVAL_MS_KSTREAMS_WINDOWED_AGGREGATION, 0L);
    return settings;
  }
}
