package io.tidemark.enginetests;

import static io.tidemark.enginetests.WindowedTopic.Watermarks.ADAPTIVE;
import static io.tidemark.enginetests.WindowedTopic.Watermarks.BATCHES;
import static io.tidemark.enginetests.WindowedTopic.Watermarks.BATCHES_AS_ONE_PARTITION;
import static io.tidemark.enginetests.WindowedTopic.Watermarks.FLINKS_OWN;
import static io.tidemark.enginetests.WindowedTopic.Watermarks.RECORDS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.tidemark.core.LatePolicy;
import io.tidemark.core.WatermarkConfig;
import io.tidemark.enginetests.WindowedTopic.Twist;
import io.tidemark.enginetests.WindowedTopic.Watermarks;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.Semaphore;
import java.util.function.BooleanSupplier;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * Real Flink jobs read a real broker, with a bound of 5 s and an idle timeout of 2 s. Each
 * partition is in order, so every late record is the fault of the merge. The jobs mostly wait, so
 * they run side by side.
 */
class KafkaIdlenessTest {
  private static final WatermarkConfig DEFAULTS =
      WatermarkConfig.defaults().withLatePolicy(LatePolicy.DROP);
  private static final WatermarkConfig IDLING =
      DEFAULTS.withMaxLateness(Duration.ofSeconds(5)).withIdleTimeout(Duration.ofSeconds(2));
  private static final List<Watermarks> OURS = List.of(RECORDS, ADAPTIVE, BATCHES);
  private static final List<Watermarks> ALL_OURS =
      List.of(RECORDS, ADAPTIVE, BATCHES, BATCHES_AS_ONE_PARTITION);

  // Three partitions of each topic have records. A backlog is ten minutes long, and ends now.
  private static final String BACKLOG = "backlog";
  private static final String BACKLOG_AND_EMPTY = "backlog-and-empty";
  private static final String LIVE = "live";
  private static final String OLD_AND_EMPTY = "old-and-empty";
  private static final int BACKLOG_RECORDS = 12_000;

  private static final ExecutorService RUNS = Executors.newCachedThreadPool();
  private static final ScheduledExecutorService SENDER = Executors.newScheduledThreadPool(1);

  // Many jobs that start at once would starve the running ones for longer than the timeout.
  private static final Semaphore STARTING = new Semaphore(2, true);

  private static Relay relay;
  private static Broker broker;
  private static FlinkCluster flink;
  private static Producer<String, String> producer;

  private final List<DynamicTest> tests = new ArrayList<>();

  /** What happens to a job, from before it starts until its windows should have closed. */
  private interface Story {
    void play(WindowedTopic job, Start start) throws Exception;
  }

  /** Submits the job, and returns once it has read a record. */
  private interface Start {
    void run() throws Exception;
  }

  private record Case(
      String name,
      String topic,
      int parallelism,
      WatermarkConfig config,
      Twist twist,
      Story story) {}

  @BeforeAll
  static void start(@TempDir Path folder) throws Exception {
    relay = new Relay();
    broker = new Broker(folder, relay);
    flink = new FlinkCluster(200);
    Map<String, Object> settings = Map.of("bootstrap.servers", broker.plain, "batch.size", 2000);
    try (Admin admin = Admin.create(Map.of("bootstrap.servers", broker.plain))) {
      Map<String, Integer> sizes =
          Map.of(BACKLOG, 3, BACKLOG_AND_EMPTY, 4, LIVE, 3, OLD_AND_EMPTY, 4);
      for (var size : sizes.entrySet()) {
        admin
            .createTopics(List.of(new NewTopic(size.getKey(), size.getValue(), (short) 1)))
            .all()
            .get();
      }
    }
    producer = new KafkaProducer<>(settings, new StringSerializer(), new StringSerializer());
    long begin = System.currentTimeMillis() - 600_000;
    for (int i = 0; i < BACKLOG_RECORDS; i++) {
      send(BACKLOG, i % 3, begin + 50L * i);
      send(BACKLOG_AND_EMPTY, i % 3, begin + 50L * i);
    }
    producer.flush();
    Runnable sendLive =
        () -> {
          for (int partition = 0; partition < 3; partition++) {
            send(LIVE, partition, System.currentTimeMillis());
            long now = System.currentTimeMillis();
            long wandering = (long) (6000 * Math.sin((double) now / 7000));
            send(OLD_AND_EMPTY, partition, now - 3 * 3_600_000 + wandering);
          }
        };
    var unused = SENDER.scheduleWithFixedDelay(sendLive, 0, 150, MILLISECONDS);
  }

  private static void send(String topic, int partition, long time) {
    var unused = producer.send(new ProducerRecord<>(topic, partition, time, "", ""));
  }

  @AfterAll
  static void stop() throws Exception {
    RUNS.shutdownNow();
    SENDER.shutdownNow();
    producer.close();
    flink.close();
    relay.close();
    broker.stop();
  }

  @TestFactory
  List<DynamicTest> oursLoseNothingAndCloseTheirWindows() {
    Story catchUp = KafkaIdlenessTest::catchUp;
    Twist none = Twist.NONE;
    add(
        new Case("a backlog in one task", BACKLOG_AND_EMPTY, 1, IDLING, none, catchUp),
        OURS,
        FLINKS_OWN);
    add(
        new Case(
            "watermark alignment",
            BACKLOG_AND_EMPTY,
            2,
            IDLING,
            Twist.ALIGNMENT,
            KafkaIdlenessTest::align),
        OURS);
    add(
        new Case(
            "alignment in one task",
            BACKLOG_AND_EMPTY,
            1,
            IDLING,
            Twist.ALIGNMENT,
            KafkaIdlenessTest::align),
        List.of(RECORDS));
    add(
        new Case(
            "a live stream of old times", OLD_AND_EMPTY, 1, IDLING, none, KafkaIdlenessTest::goOn),
        OURS);
    add(new Case("backpressure", BACKLOG_AND_EMPTY, 1, IDLING, Twist.BACKPRESSURE, catchUp), OURS);
    add(new Case("tasks with no split", BACKLOG_AND_EMPTY, 6, IDLING, none, catchUp), ALL_OURS);
    add(
        new Case("a pause in a live stream", LIVE, 3, IDLING, none, KafkaIdlenessTest::pauseLive),
        ALL_OURS,
        FLINKS_OWN);
    add(
        new Case("a late first fetch", BACKLOG, 3, IDLING, none, KafkaIdlenessTest::fetchLate),
        ALL_OURS,
        FLINKS_OWN);
    add(
        new Case(
            "a pause in a backlog",
            BACKLOG,
            2,
            IDLING,
            Twist.SMALL_FETCHES,
            KafkaIdlenessTest::pauseBacklog),
        OURS,
        FLINKS_OWN);
    add(
        new Case("the defaults", BACKLOG, 1, DEFAULTS, none, catchUp),
        OURS,
        BATCHES_AS_ONE_PARTITION);
    return tests;
  }

  private void add(Case given, List<Watermarks> ours, Watermarks... controls) {
    for (Watermarks watermarks : ours) {
      Future<Long> late = launch(given, watermarks);
      tests.add(
          dynamicTest(
              given.name + ": " + watermarks,
              () -> assertThat(late.get()).as(given.name + ": " + watermarks).isZero()));
    }
    for (Watermarks control : controls) {
      Future<Long> late = launch(given, control);
      tests.add(
          dynamicTest(
              given.name + ": " + control + " loses",
              () -> assertThat(late.get()).as(given.name).isPositive()));
    }
  }

  private Future<Long> launch(Case given, Watermarks watermarks) {
    WindowedTopic job = new WindowedTopic(given.name.replace(' ', '-') + "-" + watermarks);
    var graph =
        job.job(
            relay.address(), given.topic, given.parallelism, watermarks, given.config, given.twist);
    Start start =
        () -> {
          STARTING.acquire();
          try {
            flink.submit(graph);
            await(job, "its first record", () -> job.count("read") > 0);
          } finally {
            STARTING.release();
          }
        };
    return RUNS.submit(
        () -> {
          try {
            given.story.play(job, start);
            Thread.sleep(1000); // For the last records to reach the window.
            System.out.printf(
                "%s: %d of %d late, %d windows%n",
                job.name, job.count("late"), job.count("read"), job.count("windows"));
            return job.count("late");
          } finally {
            flink.cancel(graph);
          }
        });
  }

  private static void catchUp(WindowedTopic job, Start start) throws Exception {
    start.run();
    await(job, "every record", () -> job.count("read") == BACKLOG_RECORDS);
    await(job, "the windows", () -> job.count("windows") >= 530);
  }

  private static void align(WindowedTopic job, Start start) throws Exception {
    start.run();
    await(job, "a window", () -> job.count("windows") > 0);
    assertThat(job.count("read")).as("read before a window closed").isLessThan(BACKLOG_RECORDS);
    catchUp(job, () -> {});
  }

  private static void goOn(WindowedTopic job, Start start) throws Exception {
    start.run();
    await(job, "the windows", () -> job.count("windows") >= 20);
  }

  private static void fetchLate(WindowedTopic job, Start start) throws Exception {
    relay.pause(job.clientId(1));
    start.run();
    Thread.sleep(10_000);
    relay.resume(job.clientId(1));
    catchUp(job, () -> {});
  }

  private static void pauseBacklog(WindowedTopic job, Start start) throws Exception {
    start.run();
    await(job, "a part of the backlog", () -> job.count("read") > 2000);
    pause(job, 2);
    catchUp(job, () -> {});
  }

  private static void pauseLive(WindowedTopic job, Start start) throws Exception {
    goOn(job, start);
    Thread.sleep(3000);
    long before = job.count("windows");
    pause(job, 3);
    await(job, "the windows after the pause", () -> job.count("windows") >= before + 20);
  }

  /** The broker answers no task for 10 s, and then the first 2 s before the others. */
  private static void pause(WindowedTopic job, int tasks) throws InterruptedException {
    for (int task = 0; task < tasks; task++) {
      relay.pause(job.clientId(task));
    }
    Thread.sleep(10_000);
    relay.resume(job.clientId(0));
    Thread.sleep(2000);
    for (int task = 1; task < tasks; task++) {
      relay.resume(job.clientId(task));
    }
  }

  private static void await(WindowedTopic job, String what, BooleanSupplier done)
      throws InterruptedException {
    for (int waited = 0; !done.getAsBoolean(); waited++) {
      assertThat(waited)
          .as(
              "%s waits for %s, with %d records and %d windows",
              job.name, what, job.count("read"), job.count("windows"))
          .isLessThan(1500);
      Thread.sleep(100);
    }
  }
}
