package io.tidemark.enginetests;

import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.apache.kafka.common.serialization.IntegerSerializer;
import org.apache.kafka.common.serialization.Serde;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.common.serialization.StringSerializer;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.StreamsConfig;
import org.apache.kafka.streams.TestInputTopic;
import org.apache.kafka.streams.TopologyTestDriver;
import org.apache.kafka.streams.kstream.KTable;
import org.apache.kafka.streams.kstream.Windowed;

/** The Kafka Streams snippet, with a test driver for each partition. */
record PastedKafkaStreams(Path folder) implements PastedJob {
  static final String ASSUMED =
      "org.apache.kafka.streams.StreamsBuilder builder, String topic,"
          + " org.apache.kafka.common.serialization.Serde<java.util.Map<String, Object>> valueSerde";

  @Override
  public String engine() {
    return "kafka-streams";
  }

  @Override
  public String key() {
    return "kafka-streams";
  }

  @Override
  public String setting(long bound) {
    return "grace = Duration.ofMillis(" + bound + ")";
  }

  @Override
  public void run(String snippet, AdviceTrial trial, WindowCounts counts) throws Exception {
    PastedJava pasted = new PastedJava(snippet, ASSUMED, "counts", folder);
    Layout layout = trial.layout();
    for (int partition : trial.trace().partitions()) {
      List<TraceEvent> events = new ArrayList<>(trial.trace().events());
      events.removeIf(event -> event.partition() != partition);
      // A test driver refuses Kafka's own mark of a missing timestamp.
      events.removeIf(event -> layout.kafkaTimestamp(event) < 0);
      events.add(TraceEvent.flushAfter(trial.trace().firstClock()));
      // On the wire a value is its place in the list.
      Serde<Map<String, Object>> values =
          Serdes.serdeFrom(
              (topic, fields) -> new byte[0],
              (topic, place) -> layout.fields(events.get(ByteBuffer.wrap(place).getInt())));
      StreamsBuilder builder = new StreamsBuilder();
      KTable<Windowed<String>, Long> results = pasted.run(builder, "events", values);
      results.toStream().foreach((window, count) -> counts.add(window.key(), count));
      try (TopologyTestDriver task = new TopologyTestDriver(builder.build(), settings())) {
        TestInputTopic<String, Integer> topic =
            task.createInputTopic("events", new StringSerializer(), new IntegerSerializer());
        for (int place = 0; place < events.size(); place++) {
          topic.pipeInput(events.get(place).key(), place, layout.kafkaTimestamp(events.get(place)));
        }
      }
    }
  }

  private Properties settings() {
    Properties settings = new Properties();
    settings.put(StreamsConfig.STATE_DIR_CONFIG, folder.resolve("state").toString());
    return settings;
  }
}
