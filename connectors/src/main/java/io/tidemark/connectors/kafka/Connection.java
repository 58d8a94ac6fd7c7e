package io.tidemark.connectors.kafka;

import io.tidemark.core.text.Durations;
import io.tidemark.core.text.Text;
import io.tidemark.traces.source.ColumnNames;
import io.tidemark.traces.source.Selection;
import io.tidemark.traces.source.TraceException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.security.sasl.Sasl;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndTimestamp;
import org.apache.kafka.common.PartitionInfo;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

/** One attempt to reach some topics, and to find where each partition starts and ends. */
final class Connection {
  /** The client's timeouts do not cover a name lookup, or a login at a token service. */
  private static final Duration GRACE = Duration.ofSeconds(2);

  /**
   * The client gives up on no more connections than this in its time. A broker that hangs up is
   * quicker.
   */
  private static final int MOST_TIMEOUTS = 2;

  private final Duration patience;
  private final Address address;
  private final Map<String, Object> settings;
  private final Selection period;
  private final long started = System.nanoTime();

  private final String protocol;

  Connection(Address address, Map<String, Object> settings, Duration patience, Selection period) {
    this.address = address;
    this.settings = settings;
    this.patience = patience;
    this.period = period;
    protocol = String.valueOf(settings.get("security.protocol")).strip();
  }

  Fetcher open() throws TraceException {
    CompletableFuture<Fetcher> opened = new CompletableFuture<>();
    Thread thread = new Thread(() -> connect(opened), "tidemark-kafka-connect");
    thread.setDaemon(true);
    thread.start();
    try {
      return opened.orTimeout(patience.plus(GRACE).toMillis(), TimeUnit.MILLISECONDS).join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof TraceException worded
          ? worded
          : TraceException.of(
              "connecting timed out after %s; check the host's name, and any login service in"
                  + " --kafka-config",
              Durations.exact(patience.plus(GRACE).toMillis()));
    }
  }

  private void connect(CompletableFuture<Fetcher> opened) {
    Consumer<byte[], byte[]> consumer = null;
    boolean handedOver = false;
    try {
      consumer =
          new KafkaConsumer<>(settings, new ByteArrayDeserializer(), new ByteArrayDeserializer());
      // A fetch may take one request's time, and then needs some for its second attempt.
      Duration fetch = patience.plus(patience.dividedBy(2));
      handedOver = opened.complete(new Fetcher(consumer, locate(consumer), Fetcher.MEMORY, fetch));
    } catch (TraceException e) {
      opened.completeExceptionally(e);
    } catch (RuntimeException | LinkageError e) {
      opened.completeExceptionally(ClientFailures.explain(e));
    } catch (OutOfMemoryError e) {
      // The client takes the first bytes of a TLS alert for the length of an answer: 336 MB.
      opened.completeExceptionally(wrongProtocol());
    } finally {
      if (consumer != null && !handedOver) {
        Fetcher.close(consumer);
      }
    }
  }

  private List<Backlog> locate(Consumer<byte[], byte[]> consumer) throws TraceException {
    List<PartitionInfo> found = new ArrayList<>();
    for (String topic : address.topics()) {
      found.addAll(partitions(consumer, topic));
    }
    List<TopicPartition> ids =
        found.stream()
            .map(info -> new TopicPartition(info.topic(), info.partition()))
            .sorted(
                Comparator.comparing(TopicPartition::topic)
                    .thenComparingInt(TopicPartition::partition))
            .toList();
    try {
      // Under read_committed a partition ends before its first open transaction.
      Map<TopicPartition, Long> ends = new HashMap<>(consumer.endOffsets(ids, timeLeft()));
      if (period.until() != null) {
        firstFrom(period.until(), consumer, ids)
            .forEach((id, end) -> ends.merge(id, end, Math::min));
      }
      Map<TopicPartition, Long> starts =
          period.since() == null
              ? consumer.beginningOffsets(ids, timeLeft())
              : firstFrom(period.since(), consumer, ids);
      List<Backlog> backlogs = new ArrayList<>();
      for (TopicPartition id : ids) {
        backlogs.add(
            new Backlog(id, starts.getOrDefault(id, Long.MAX_VALUE), ends.getOrDefault(id, 0L)));
      }
      return backlogs;
    } catch (TimeoutException e) {
      throw TraceException.of(
          "the broker answered, but a request to the leaders that it names timed out (%s); check"
              + " that they are up, and that their advertised.listeners can be reached from here",
          ColumnNames.list(found.stream().map(Connection::leader).distinct().toList()));
    }
  }

  private List<PartitionInfo> partitions(Consumer<byte[], byte[]> consumer, String topic)
      throws TraceException {
    List<PartitionInfo> found;
    try {
      found = consumer.partitionsFor(topic, timeLeft());
    } catch (TimeoutException e) {
      throw noAnswer(consumer);
    }
    if (found.isEmpty()) {
      throw TraceException.of(
          "there is no such topic as %s; check its name with kafka-topics --list",
          Text.quote(topic));
    }
    return found;
  }

  /** A partition with nothing recent enough is left out. */
  private Map<TopicPartition, Long> firstFrom(
      Instant moment, Consumer<byte[], byte[]> consumer, List<TopicPartition> ids) {
    long from = Math.max(0, moment.toEpochMilli());
    Map<TopicPartition, OffsetAndTimestamp> first =
        consumer.offsetsForTimes(
            ids.stream().collect(Collectors.toMap(id -> id, id -> from)), timeLeft());
    return first.entrySet().stream()
        .filter(entry -> entry.getValue() != null)
        .collect(Collectors.toMap(Map.Entry::getKey, entry -> entry.getValue().offset()));
  }

  private static String leader(PartitionInfo info) {
    return info.leader() == null || info.leader().isEmpty()
        ? "no leader"
        : info.leader().host() + ":" + info.leader().port();
  }

  private Duration timeLeft() {
    Duration left = patience.minusNanos(System.nanoTime() - started);
    return left.toMillis() < 1 ? Duration.ofMillis(1) : left;
  }

  /** Empty if the broker does not say, as without the right DescribeConfigs. */
  Optional<Boolean> isCompacted() {
    List<ConfigResource> topics =
        address.topics().stream()
            .map(name -> new ConfigResource(ConfigResource.Type.TOPIC, name))
            .toList();
    Admin admin = Admin.create(settings);
    try {
      return admin
          .describeConfigs(topics)
          .all()
          .get(patience.toMillis(), TimeUnit.MILLISECONDS)
          .values()
          .stream()
          .flatMap(config -> Stream.ofNullable(config.get("cleanup.policy")))
          .map(policy -> policy.value().contains("compact"))
          .reduce(Boolean::logicalOr);
    } catch (ExecutionException | java.util.concurrent.TimeoutException e) {
      return Optional.empty();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return Optional.empty();
    } finally {
      admin.close(Duration.ZERO);
    }
  }

  /** Finds why no broker has answered. The client retries on several faults, and names none. */
  private TraceException noAnswer(Consumer<?, ?> consumer) {
    if (Fetcher.total(consumer, "consumer-metrics", "connection-creation-total") > 0) {
      return Fetcher.total(consumer, "consumer-metrics", "connection-close-total") > MOST_TIMEOUTS
          ? wrongProtocol()
          : TraceException.of(
              "the broker took the connection, but the request timed out after %s; if the broker is busy, set a greater request.timeout.ms in the file of --kafka-config",
              Durations.exact(patience.toMillis()));
    }
    return new TraceException(
        lacksMechanism()
            ? "sasl.mechanism in the file of --kafka-config is unknown, or does not go with the"
                + " module of sasl.jaas.config; write PLAIN with PlainLoginModule, or SCRAM-SHA-256"
                + " or SCRAM-SHA-512 with ScramLoginModule"
            : "no broker could be reached, and the attempt timed out after "
                + Durations.exact(patience.toMillis())
                + "; check the host and the port, and that the broker is up");
  }

  private TraceException wrongProtocol() {
    return TraceException.of(
        "the port is open, but no broker answers there with security.protocol=%s; check the port,"
            + " and give the listener's protocol (PLAINTEXT, SSL, SASL_PLAINTEXT or SASL_SSL) in"
            + " the file of --kafka-config",
        protocol);
  }

  /** A login module registers its mechanisms when the client loads it. */
  private boolean lacksMechanism() {
    String mechanism = settings.getOrDefault("sasl.mechanism", "GSSAPI").toString().strip();
    return protocol.matches("(?i)SASL.*")
        && Collections.list(Sasl.getSaslClientFactories()).stream()
            .flatMap(factory -> Arrays.stream(factory.getMechanismNames(Map.of())))
            .noneMatch(mechanism::equals);
  }
}
