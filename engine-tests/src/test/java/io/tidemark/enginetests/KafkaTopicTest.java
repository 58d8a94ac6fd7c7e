package io.tidemark.enginetests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpServer;
import io.tidemark.connectors.kafka.LocalRegistry;
import io.tidemark.reports.cli.Tidemark;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.management.ManagementFactory;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import org.apache.kafka.clients.admin.ListTopicsOptions;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.quota.ClientQuotaAlteration;
import org.apache.kafka.common.quota.ClientQuotaEntity;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

/** The commands on a topic of a real broker. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class KafkaTopicTest {
  private static final String BY_PAYLOAD = " --time-column order.at";
  private static final String BY_COLUMNS =
      " --time-column at --arrival-column arrival --partition-column p";

  @TempDir static Path folder;
  private static Broker broker;
  private static Topics topics;
  private static String orders;
  private static Path file;

  // Each of these waits for a timeout, so they run beside the other tests.
  private static CompletableFuture<Run> unreachable;
  private static CompletableFuture<Run> tlsAtPlain;
  private static CompletableFuture<Run> plainAtTls;
  private static CompletableFuture<Run> plainAtSasl;
  private static CompletableFuture<Run> misspeltMechanism;

  private record Run(int exitCode, String out, String err) {
    ObjectNode json() throws IOException {
      assertThat(exitCode).as(err).isZero();
      return (ObjectNode) new ObjectMapper().readTree(out);
    }

    void assertRefused(String... parts) {
      assertThat(exitCode).as(err).isEqualTo(2);
      assertThat(out).isEmpty();
      assertThat(err).hasLineCount(1).contains(parts).doesNotContain("hunter2", "Exception");
    }
  }

  @BeforeAll
  static void start() throws Exception {
    broker = new Broker(folder);
    topics = new Topics(broker.plain);
    orders = at(broker.plain, "orders");
    unreachable = inBackground(at(broker.closed, "orders"));
    tlsAtPlain = inBackground(orders + tls());
    plainAtTls = inBackground(at(broker.tls, "orders"));
    plainAtSasl = inBackground(at(broker.sasl, "orders"));
    misspeltMechanism = inBackground(at(broker.sasl, "orders") + login("plain", Broker.PASSWORD));
    file = Files.writeString(folder.resolve("orders.csv"), topics.orders());
  }

  @AfterAll
  static void stop() {
    topics.close();
    broker.stop();
  }

  @Test
  void aTopicGivesTheFiguresOfItsRecordsInAFile() throws IOException {
    for (String job :
        List.of(
            " --max-future-skew 1m",
            " --engine spark --window 2s --order arrival",
            " --engine spark --session-gap 1s --key-column key")) {
      String all = " --max-lateness 1s --batch-size 50" + job;
      ObjectNode topic = replay(orders + BY_PAYLOAD + all).json();
      ObjectNode same = replay(file + BY_COLUMNS + all).json();
      assertThat(topic.required("records").asInt()).isEqualTo(Topics.ORDERS);
      assertThat(topic.required("untimed").asInt()).isEqualTo(20);
      JsonNode empty = ((ArrayNode) topic.required("partitions")).remove(3);
      assertThat(empty.required("records").asInt()).isZero();
      assertThat(withoutWaiting(topic)).isEqualTo(withoutWaiting(same));
    }
    // Only the topic has an empty partition to warn of, and the settings name what was read.
    List<String> apart = List.of("warnings", "findings", "snippets");
    assertThat(run("advise " + orders + BY_PAYLOAD + " --max-late 1%").json().remove(apart))
        .isEqualTo(run("advise " + file + BY_COLUMNS + " --max-late 1%").json().remove(apart));
  }

  @Test
  void theEmptyPartitionHoldsFlinkBackUntilItIsIdle() throws IOException {
    String job = " --engine flink --window 2s --max-lateness 0";
    ObjectNode held = replay(orders + BY_PAYLOAD + job + " --out " + folder.resolve("page")).json();
    assertThat(held.at("/engine/windowsClosed").asInt(-1)).isZero();
    assertThat(held.at("/partitions/3/heldBackRecords").asInt()).isEqualTo(Topics.ORDERS);
    assertThat(held.required("findings").toString()).contains("partition '3'", "--idle-timeout");

    ObjectNode idled = replay(orders + BY_PAYLOAD + job + " --idle-timeout 10s").json();
    assertThat(idled.at("/engine/windowsClosed").asInt()).isGreaterThan(140);
    assertThat(idled.at("/engine/dropped").asInt()).isPositive();
  }

  @Test
  void sinceAndMaxRecordsChooseAPart() throws Exception {
    long now = System.currentTimeMillis();
    topics.fill(
        "ages",
        2,
        "lz4",
        9,
        i ->
            new ProducerRecord<>(
                "ages", i < 2 ? 1 : 0, now - (9 - i) * 3_600_000L, "k", "\0\0\0\0\7"));
    String ages = at(broker.plain, "ages");
    replay(ages + " --since 1m").assertRefused("longer --since");
    assertThat(recordsByPartition(ages + " --since 210m")).containsExactly("3", "0");
    assertThat(
            recordsByPartition(
                ages + " --since 510m --until " + Instant.ofEpochMilli(now - 2 * 3_600_000L)))
        .containsExactly("5", "1");
    assertThat(recordsByPartition(ages + " --max-records 3")).containsExactly("1", "2");
    assertThat(replay(ages + " --max-records 3").err).contains("--max-records stopped the reading");
    assertThat(replay(ages + " --max-records 9").err).doesNotContain("--max-records");
    assertThat(run("advise " + ages + " --max-late 1%").json().path("obstacle").asText())
        .startsWith("unread-payload");
    replay(ages + BY_PAYLOAD).assertRefused("schema registry", "only the broker's time");
    assertThat(recordsByPartition(ages)).containsExactly("7", "2");
  }

  @Test
  void oneRecordingAsJsonAvroAndProtobufGivesOneAdvice() throws Exception {
    long[] delays = new Random(25).longs(2000, 0, 4000).toArray();
    List<JsonNode> advice = new ArrayList<>();
    String job =
        " --time-column value.at --engine flink --window 2s --key-column place.shop --max-late 1%";
    try (LocalRegistry registry = new LocalRegistry()) {
      String decoded = " --schema-registry " + registry.url() + config(LocalRegistry.LOGIN);
      for (String topic : List.of("json", "avro", "protobuf", "json-schema")) {
        topics.fill(
            topic,
            2,
            "none",
            delays.length,
            i -> {
              int id = topic.equals("avro") ? 1 + i / 1500 : topic.equals("protobuf") ? 3 : 4;
              String payload =
                  LocalRegistry.payload(id, Topics.START + 100L * i - delays[i], "s" + i % 7);
              return new ProducerRecord<>(
                  topic,
                  i % 2,
                  Topics.START + 100L * i,
                  null,
                  payload.substring(topic.equals("json") ? 5 : 0));
            });
        advice.add(
            run("advise " + at(broker.plain, topic) + decoded + job).json().without("snippets"));
      }
      assertThat(advice.get(0).required("maxLatenessMillis").asLong()).isGreaterThan(2000);
      assertThat(advice).containsOnly(advice.get(0));

      Path dropped = folder.resolve("dropped.csv");
      String join =
          " --time-column value.at --engine flink --max-lateness 0 --dropped-out " + dropped;
      ObjectNode both =
          replay(at(broker.plain, "avro") + " " + at(broker.plain, "protobuf") + decoded + join)
              .json();
      assertThat(both.required("partitions").findValuesAsText("name"))
          .containsExactly("avro-0", "avro-1", "protobuf-0", "protobuf-1");
      List<String> rows = Files.readAllLines(dropped);
      assertThat(rows)
          .hasSizeGreaterThan(100)
          .startsWith("line,time,lateMillis,topic,partition,offset");
      for (String[] row : rows.stream().skip(1).map(line -> line.split(",", -1)).toList()) {
        int i = 2 * Integer.parseInt(row[5]) + Integer.parseInt(row[4]);
        assertThat(Long.parseLong(row[1])).isEqualTo(Topics.START + 100L * i - delays[i]);
      }
    }
    run("advise " + at(broker.plain, "avro") + " --schema-registry http://" + broker.closed + job)
        .assertRefused("schema registry", "cannot be reached");
  }

  @Test
  void aTokenIsFetchedFromItsEndpoint() throws IOException {
    Base64.Encoder base64 = Base64.getUrlEncoder().withoutPadding();
    long now = Instant.now().getEpochSecond();
    String claims = "{\"sub\":\"me\",\"iat\":%d,\"exp\":%d}".formatted(now, now + 3600);
    String token =
        base64.encodeToString("{\"alg\":\"none\"}".getBytes(UTF_8))
            + "."
            + base64.encodeToString(claims.getBytes(UTF_8))
            + ".x";
    AtomicInteger asked = new AtomicInteger();
    HttpServer tokens =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    tokens.createContext(
        "/",
        exchange -> {
          asked.incrementAndGet();
          byte[] body = ("{\"access_token\":\"" + token + "\"}").getBytes(UTF_8);
          exchange.sendResponseHeaders(200, body.length);
          exchange.getResponseBody().write(body);
          exchange.close();
        });
    tokens.start();
    try {
      String oauth =
          config(
              "consumer.security.protocol=SASL_PLAINTEXT",
              "sasl.mechanism=OAUTHBEARER",
              "sasl.login.callback.handler.class=org.apache.kafka.common.security.oauthbearer.OAuthBearerLoginCallbackHandler",
              "sasl.oauthbearer.token.endpoint.url=http://127.0.0.1:"
                  + tokens.getAddress().getPort()
                  + "/token",
              "sasl.jaas.config=org.apache.kafka.common.security.oauthbearer.OAuthBearerLoginModule required clientId=\"me\" clientSecret=\"hunter2\";");
      // The token is fetched and taken to a listener that has only PLAIN.
      replay(at(broker.sasl, "orders") + oauth).assertRefused("does not offer this kind of login");
      assertThat(asked).hasPositiveValue();
    } finally {
      tokens.stop(0);
    }
  }

  @Test
  void partitionsThatRunFarAheadAreFetchedAgainWithoutLossOrRepeat() throws Exception {
    // Each partition is more than twice its share of the memory, and they follow one another.
    String padding = "x".repeat(30_000);
    topics.fill(
        "wide",
        20,
        "snappy",
        2000,
        i -> new ProducerRecord<>("wide", i / 100, Topics.START + i, "k", padding));
    ObjectNode merged = replay(at(broker.plain, "wide") + " --partition-column key").json();
    assertThat(merged.required("records").asInt()).isEqualTo(2000);
    assertThat(merged.required("outOfOrder").asInt()).isZero();
  }

  @Test
  void aJobsSettingsLeaveNoGroupNoOffsetAndNoTopicBehind() throws Exception {
    String job =
        config(
            "group.id=job",
            "enable.auto.commit=true",
            "isolation.level=read_uncommitted",
            "allow.auto.create.topics=true");
    assertThat(replay(orders + job).json().required("records").asInt()).isEqualTo(Topics.ORDERS);
    replay(at(broker.plain, "missing") + job).assertRefused("no such topic");
    assertThat(topics.admin.listGroups().all().get()).isEmpty();
    assertThat(topics.admin.listTopics(new ListTopicsOptions().listInternal(true)).names().get())
        .contains("orders")
        .doesNotContain("missing", "__consumer_offsets");
  }

  @Test
  void aLoginFailsWithoutItsPasswordAndWorksOnceMended() throws IOException {
    String guarded = at(broker.sasl, "orders");
    replay(guarded + login("PLAIN", "wrong-hunter2")).assertRefused("login failed");
    replay(orders + login("PLAIN", Broker.PASSWORD)).assertRefused("security.protocol");
    assertThat(replay(guarded + login("PLAIN", Broker.PASSWORD)).json())
        .isEqualTo(replay(orders).json());
  }

  @Test
  void tlsNeedsTheBrokersCertificate() throws IOException {
    String encrypted = at(broker.tls, "orders");
    replay(encrypted + config("security.protocol=SSL")).assertRefused("ssl.truststore.location");
    assertThat(replay(encrypted + tls()).json()).isEqualTo(replay(orders).json());
  }

  @Test
  @Order(Integer.MAX_VALUE - 1)
  void aBrokerThatDoesNotAnswerIsToldFromOneThatSpeaksAnotherProtocol() {
    unreachable.join().assertRefused("no broker could be reached");
    tlsAtPlain.join().assertRefused("security.protocol=SSL");
    plainAtTls.join().assertRefused("security.protocol=PLAINTEXT");
    misspeltMechanism.join().assertRefused("sasl.mechanism");
    plainAtSasl.join().assertRefused("security.protocol=PLAINTEXT");
  }

  @Test
  @Order(Integer.MAX_VALUE)
  void aBrokerThatStopsMidwayGivesNoAnswer() throws Exception {
    // At this rate the topic takes over a minute.
    ClientQuotaEntity slow = new ClientQuotaEntity(Map.of(ClientQuotaEntity.CLIENT_ID, "slow"));
    List<ClientQuotaAlteration.Op> rate =
        List.of(new ClientQuotaAlteration.Op("consumer_byte_rate", 100_000.0));
    topics.admin.alterClientQuotas(List.of(new ClientQuotaAlteration(slow, rate))).all().get();
    topics.fill(
        "long",
        1,
        "none",
        40_000,
        i -> new ProducerRecord<>("long", 0, Topics.START + i, null, "x".repeat(200)));
    Path late = folder.resolve("late.csv");
    CompletableFuture<Run> reading =
        inBackground(at(broker.plain, "long") + config("client.id=slow") + " --late-out " + late);
    while (bytesServed("long") < 500_000 && !reading.isDone()) {
      Thread.sleep(20);
    }
    topics.close();
    broker.stop();
    Run run = reading.join();
    assertThat(run.exitCode).as(run.err).isEqualTo(2);
    assertThat(run.out).isEmpty();
    assertThat(run.err)
        .containsPattern("stopped answering: partition 0 stayed at offset \\d{4,} of 40000");
    assertThat(late).doesNotExist();
  }

  private static long bytesServed(String topic) throws JMException {
    MBeanServer beans = ManagementFactory.getPlatformMBeanServer();
    ObjectName meter =
        new ObjectName("kafka.server:type=BrokerTopicMetrics,name=BytesOutPerSec,topic=" + topic);
    return beans.isRegistered(meter) ? (Long) beans.getAttribute(meter, "Count") : 0;
  }

  /** Leaves out what the empty partition changes, since a file cannot have one. */
  private static JsonNode withoutWaiting(ObjectNode figures) {
    for (JsonNode partition : figures.required("partitions")) {
      ((ObjectNode) partition).remove(List.of("heldBackMillis", "heldBackRecords"));
    }
    return figures.remove(List.of("warnings", "findings"));
  }

  private static List<String> recordsByPartition(String arguments) throws IOException {
    return replay(arguments).json().required("partitions").findValuesAsText("records");
  }

  private static String at(String listener, String topic) {
    return "kafka://" + listener + "/" + topic;
  }

  private static String login(String mechanism, String password) throws IOException {
    return config(
        "security.protocol=SASL_PLAINTEXT",
        "sasl.mechanism=" + mechanism,
        "sasl.jaas.config=%s required username=\"me\" password=\"%s\";"
            .formatted(Broker.LOGIN_MODULE, password));
  }

  private static String tls() throws IOException {
    return config(
        "security.protocol=SSL",
        "ssl.truststore.location=" + broker.keyStore,
        "ssl.truststore.password=" + Broker.PASSWORD);
  }

  private static String config(String... lines) throws IOException {
    Path settings = Files.createTempFile(folder, "client", ".properties");
    return " --kafka-config " + Files.write(settings, Arrays.asList(lines));
  }

  private static CompletableFuture<Run> inBackground(String arguments) {
    return CompletableFuture.supplyAsync(() -> replay(arguments), task -> new Thread(task).start());
  }

  private static Run replay(String arguments) {
    return run("replay " + arguments);
  }

  private static Run run(String command) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int exitCode =
        Tidemark.run(new PrintWriter(out), new PrintWriter(err), (command + " --json").split(" "));
    return new Run(exitCode, out.toString(), err.toString());
  }
}
