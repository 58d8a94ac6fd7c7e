package io.tidemark.enginetests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import org.apache.flink.api.common.serialization.AbstractDeserializationSchema;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.connector.kafka.source.KafkaSource;
import org.apache.flink.runtime.jobgraph.JobGraph;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.datastream.WindowedStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.sink.v2.DiscardingSink;
import org.apache.flink.streaming.api.windowing.windows.TimeWindow;
import org.apache.flink.types.Row;
import org.apache.flink.util.OutputTag;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.Serde;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.StreamsConfig;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * The advice for a topic of a real broker, pasted into real jobs that read it live and from the
 * earliest offset. The topic has three partitions with records and an empty one. The jobs mostly
 * wait, so they run side by side.
 */
class RestartTest {
  private static final int RECORDS = 12_000;
  private static final long LENGTH_MILLIS = 48_000;
  private static final String JOB = " --time-column value.t --window 1s";
  private static final String FLINK = JOB + " --engine flink --idle-timeout 2s";
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final OutputTag<Row> LATE = new OutputTag<>("late", Slowly.TYPE);

  // Static, since the job's functions reach the cluster as serialised copies.
  private static final Map<String, AtomicLong> COUNTS = new ConcurrentHashMap<>();
  private static final ExecutorService RUNS = Executors.newCachedThreadPool();

  @TempDir static Path folder;
  private static Broker broker;
  private static Topics topics;
  private static FlinkCluster flink;

  private final List<DynamicTest> tests = new ArrayList<>();

  @BeforeAll
  static void start() throws Exception {
    broker = new Broker(folder);
    topics = new Topics(broker.plain);
    flink = new FlinkCluster(50);
    long start = (System.currentTimeMillis() - 600_000) / 1000 * 1000;
    topics.fill("backlog", 4, "none", RECORDS, i -> record("backlog", start, i));
    topics.create("live", 4);
  }

  @AfterAll
  static void stop() throws Exception {
    RUNS.shutdownNow();
    flink.close();
    topics.close();
    broker.stop();
  }

  /** One record in twenty is up to two seconds old. Each key is in every partition. */
  private static ProducerRecord<String, String> record(String topic, long start, int index) {
    long sent = start + index * LENGTH_MILLIS / RECORDS;
    SplittableRandom random = new SplittableRandom(index);
    long time = sent - 1 - (random.nextInt(20) == 0 ? random.nextInt(2000) : 0);
    return new ProducerRecord<>(
        topic,
        index % 3,
        sent,
        "p" + index % 3,
        "{\"t\":%d,\"user\":\"u%d\"}".formatted(time, index % 7));
  }

  @TestFactory
  List<DynamicTest> theAdviceHolds() throws Exception {
    JsonNode advice = run("advise", "backlog", FLINK + " --max-late 1%");
    long bound = advice.required("maxLatenessMillis").asLong();
    long allowed = advice.required("allowedLate").asLong();
    String snippet = advice.at("/snippets/flink-datastream").asText();
    for (int tasks : List.of(1, 4, 6)) {
      for (String topic : List.of("live", "backlog")) {
        add(
            topic + " with a parallelism of " + tasks,
            submit(topic + tasks, snippet, topic, tasks),
            0,
            allowed);
      }
    }
    String own =
        snippet.replaceFirst(
            "RecordWatermarks.<Row>periodic\\(config\\)",
            "WatermarkStrategy.<Row>forBoundedOutOfOrderness(config.maxLateness())");
    for (int tasks : List.of(1, 2)) {
      long figure =
          run(
                  "replay",
                  "backlog",
                  FLINK + " --max-lateness " + bound + "ms --source-tasks " + tasks)
              .at("/engine/catchUp/dropped")
              .asLong();
      add(
          "Flink's own idleness in " + tasks + " tasks",
          submit("own" + tasks, own, "backlog", tasks),
          allowed,
          figure);
    }
    for (String key : List.of("key", "value.user")) {
      JsonNode streams =
          run(
              "advise",
              "backlog",
              JOB + " --engine kafka-streams --max-late 1% --key-column " + key);
      long figure = streams.at("/engine/catchUp/dropped").asLong();
      PastedJava pasted =
          new PastedJava(
              streams.at("/snippets/kafka-streams").asText(),
              PastedKafkaStreams.ASSUMED,
              "counts",
              folder);
      add(
          "Kafka Streams by " + key,
          () -> streams(key, pasted),
          key.equals("key") ? figure : allowed,
          figure);
    }
    add("a compacted topic", RestartTest::compact, 1, 1);
    add("transactions", RestartTest::follow, 3000, 9000);
    try (Producer<String, String> producer = topics.producer(Map.of("linger.ms", 0))) {
      long start = (System.currentTimeMillis() / 1000 + 2) * 1000;
      for (int i = 0; i < RECORDS; i++) {
        ProducerRecord<String, String> record = record("live", start, i);
        Thread.sleep(Math.max(0, record.timestamp() - System.currentTimeMillis()));
        var unused = producer.send(record);
      }
    }
    return tests;
  }

  private void add(String name, Callable<Long> figure, long least, long most) {
    Future<Long> result = RUNS.submit(figure);
    tests.add(
        dynamicTest(
            name,
            () -> {
              System.out.printf("%s: %d, of at most %d%n", name, result.get(), most);
              assertThat(result.get()).as(name).isBetween(least, most);
            }));
  }

  /** Starts the job, and returns what waits for its late records. */
  private static Callable<Long> submit(String name, String snippet, String topic, int tasks)
      throws Exception {
    var env = new StreamExecutionEnvironment(new Configuration()).setParallelism(tasks);
    KafkaSource<Row> source =
        KafkaSource.<Row>builder()
            .setBootstrapServers(broker.plain)
            .setTopics(topic)
            .setClientIdPrefix(name)
            .setValueOnlyDeserializer(new Slowly(name))
            .build();
    PastedJava pasted = new PastedJava(snippet, PastedDataStream.ASSUMED, "windows", folder);
    WindowedStream<Row, String, TimeWindow> windows = pasted.run(env, source);
    SingleOutputStreamOperator<Row> results =
        windows.sideOutputLateData(LATE).reduce((first, other) -> first);
    results.map(row -> counter(name + " windows").incrementAndGet()).sinkTo(new DiscardingSink<>());
    results
        .getSideOutput(LATE)
        .map(row -> counter(name + " late").incrementAndGet())
        .sinkTo(new DiscardingSink<>());
    JobGraph job = env.getStreamGraph().getJobGraph();
    job.setClasspaths(List.of(pasted.classes()));
    flink.submit(job);
    return () -> {
      await(name, () -> counter(name).get() == RECORDS && counter(name + " windows").get() >= 45);
      Thread.sleep(1000); // For the last records to reach the window.
      flink.cancel(job);
      return counter(name + " late").get();
    };
  }

  private static long streams(String key, PastedJava pasted) throws Exception {
    AtomicLong read = new AtomicLong();
    Serde<Map<String, Object>> values =
        Serdes.serdeFrom(
            (topic, fields) -> JSON.valueToTree(fields).toString().getBytes(UTF_8),
            (topic, bytes) -> {
              read.incrementAndGet();
              return fields(bytes);
            });
    StreamsBuilder builder = new StreamsBuilder();
    Object unused = pasted.run(builder, "backlog", values);
    Properties settings = new Properties();
    settings.put(StreamsConfig.APPLICATION_ID_CONFIG, key);
    settings.put(StreamsConfig.BOOTSTRAP_SERVERS_CONFIG, broker.plain);
    settings.put(StreamsConfig.STATE_DIR_CONFIG, folder.resolve(key).toString());
    try (KafkaStreams job = new KafkaStreams(builder.build(), settings)) {
      job.start();
      await(key, () -> read.get() == (key.equals("key") ? 1L : 2L) * RECORDS);
      Thread.sleep(3000);
      return job.metrics().values().stream()
          .filter(metric -> metric.metricName().name().equals("dropped-records-total"))
          .mapToLong(metric -> Math.round((Double) metric.metricValue()))
          .sum();
    }
  }

  /** Returns 1 once the cleaner has been, and advice is refused for that. */
  private static long compact() throws Exception {
    topics.create(
        "compacted",
        1,
        Map.of(
            "cleanup.policy", "compact", "segment.ms", "100", "min.cleanable.dirty.ratio", "0.01"));
    try (Producer<String, String> producer = topics.producer(Map.of())) {
      for (int i = 0; i <= 500; i++) {
        var unused =
            producer.send(
                new ProducerRecord<>(
                    "compacted", 0, Topics.START + (i == 500 ? 9999 : i), "k" + i % 20, "{}"));
        if (i >= 499) {
          producer.flush();
        }
      }
    }
    await(
        "the cleaner",
        () -> {
          Thread.sleep(5000);
          return run("advise", "compacted", " --max-late 1%")
              .path("obstacle")
              .asText()
              .startsWith("compacted");
        });
    return 1;
  }

  /**
   * Returns how long results wait for transactions of 5 s, which only following the topic shows.
   */
  private static long follow() throws Exception {
    topics.create("bursts", 2);
    Future<JsonNode> followed =
        RUNS.submit(
            () ->
                run(
                    "replay",
                    "bursts",
                    " --engine flink --window 1s --max-lateness 0 --follow 20s"));
    try (Producer<String, String> producer =
        topics.producer(Map.of("transactional.id", "bursts"))) {
      producer.initTransactions();
      while (!followed.isDone()) {
        producer.beginTransaction();
        for (int i = 0; i < 50; i++) {
          var unused = producer.send(new ProducerRecord<>("bursts", i % 2, "k", "{}"));
          Thread.sleep(100);
        }
        producer.commitTransaction();
      }
    }
    assertThat(
            run("advise", "bursts", " --engine flink --window 1s --idle-timeout 3s --max-late 1%")
                .path("obstacle")
                .asText())
        .contains("transaction", "--follow");
    return followed.get().at("/engine/delayMaxMillis").asLong();
  }

  private static JsonNode run(String command, String topic, String options) throws IOException {
    return JSON.readTree(
        Predictor.output(
            List.of(
                (command + " kafka://" + broker.plain + "/" + topic + options + " --json")
                    .split(" "))));
  }

  private static void await(String what, Callable<Boolean> done) throws Exception {
    for (long start = System.nanoTime(); !done.call(); Thread.sleep(100)) {
      assertThat(Duration.ofNanos(System.nanoTime() - start))
          .as("%s, with %s", what, COUNTS)
          .isLessThan(Duration.ofMinutes(3));
    }
  }

  private static AtomicLong counter(String name) {
    return COUNTS.computeIfAbsent(name, key -> new AtomicLong());
  }

  private static Map<String, Object> fields(byte[] json) {
    try {
      return JSON.readerForMapOf(Object.class).readValue(json);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** It runs in the source task, which it holds to about 1,000 records a second. */
  private static final class Slowly extends AbstractDeserializationSchema<Row> {
    private static final long serialVersionUID = 1;
    static final TypeInformation<Row> TYPE = Types.ROW_NAMED(new String[] {"t"}, Types.LONG);

    private final String name;

    Slowly(String name) {
      super(TYPE);
      this.name = name;
    }

    @Override
    public Row deserialize(byte[] value) {
      LockSupport.parkNanos(900_000);
      counter(name).incrementAndGet();
      return FlinkRows.row(Map.of("t", fields(value).get("t")));
    }
  }
}
