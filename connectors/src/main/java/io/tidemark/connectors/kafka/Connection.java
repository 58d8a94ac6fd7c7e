package io.tidemark.connectors.kafka;

import io.tidemark.traces.source.ColumnNames;
import io.tidemark.traces.source.TraceException;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndTimestamp;
import org.apache.kafka.common.PartitionInfo;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.jspecify.annotations.Nullable;

/** One attempt to reach a topic, and to find where each partition starts and ends. */
final class Connection {
  private static final Duration PATIENCE = Duration.ofSeconds(8);

  /** The client's timeouts do not cover a name lookup, or a login at a token service. */
  private static final Duration HARD_LIMIT = PATIENCE.plusSeconds(2);

  private final Address address;
  private final Map<String, Object> settings;
  private final @Nullable Duration since;
  private final NoAnswer silence;
  private final long started = System.nanoTime();

  Connection(Address address, Map<String, Object> settings, @Nullable Duration since) {
    this.address = address;
    this.settings = settings;
    this.since = since;
    silence = new NoAnswer(settings);
  }

  Fetcher open() throws TraceException {
    CompletableFuture<Fetcher> opened = new CompletableFuture<>();
    Thread thread = new Thread(() -> connect(opened), "tidemark-kafka-connect");
    thread.setDaemon(true);
    thread.start();
    try {
      return opened.orTimeout(HARD_LIMIT.toMillis(), TimeUnit.MILLISECONDS).join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof TraceException worded
          ? worded
          : new TraceException(
              "no connection within "
                  + HARD_LIMIT.toSeconds()
                  + " s; check the host's name, and any login service in --kafka-config");
    }
  }

  private void connect(CompletableFuture<Fetcher> opened) {
    Consumer<byte[], byte[]> consumer = null;
    boolean handedOver = false;
    try {
      consumer =
          new KafkaConsumer<>(settings, new ByteArrayDeserializer(), new ByteArrayDeserializer());
      handedOver = opened.complete(new Fetcher(consumer, locate(consumer)));
    } catch (TraceException e) {
      opened.completeExceptionally(e);
    } catch (RuntimeException | LinkageError e) {
      opened.completeExceptionally(ClientFailures.explain(e));
    } catch (OutOfMemoryError e) {
      // The client takes the first bytes of a TLS alert for the length of an answer: 336 MB.
      opened.completeExceptionally(silence.wrongProtocol());
    } finally {
      if (consumer != null && !handedOver) {
        Fetcher.close(consumer);
      }
    }
  }

  private List<Backlog> locate(Consumer<byte[], byte[]> consumer) throws TraceException {
    List<PartitionInfo> found = partitions(consumer);
    List<TopicPartition> ids =
        found.stream()
            .map(info -> new TopicPartition(address.topic(), info.partition()))
            .sorted(Comparator.comparingInt(TopicPartition::partition))
            .toList();
    try {
      // Under read_committed a partition ends before its first open transaction.
      Map<TopicPartition, Long> ends = consumer.endOffsets(ids, timeLeft());
      Map<TopicPartition, Long> starts = starts(consumer, ids);
      return ids.stream()
          .map(
              id ->
                  new Backlog(
                      id, starts.getOrDefault(id, Long.MAX_VALUE), ends.getOrDefault(id, 0L)))
          .toList();
    } catch (TimeoutException e) {
      throw new TraceException(
          "the broker answered, but not every leader that it names for the topic does ("
              + ColumnNames.list(found.stream().map(Connection::leader).distinct().toList())
              + "); check that they are up, and that their advertised.listeners can be reached from"
              + " here");
    }
  }

  private List<PartitionInfo> partitions(Consumer<byte[], byte[]> consumer) throws TraceException {
    List<PartitionInfo> found;
    try {
      found = consumer.partitionsFor(address.topic(), timeLeft());
    } catch (TimeoutException e) {
      throw silence.explain(consumer, PATIENCE);
    }
    if (found.isEmpty()) {
      throw new TraceException("there is no such topic; check its name with kafka-topics --list");
    }
    return found;
  }

  /** A partition with nothing recent enough is left out. */
  private Map<TopicPartition, Long> starts(
      Consumer<byte[], byte[]> consumer, List<TopicPartition> ids) {
    if (since == null) {
      return consumer.beginningOffsets(ids, timeLeft());
    }
    long from = Math.max(0, System.currentTimeMillis() - since.toMillis());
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
    Duration left = PATIENCE.minusNanos(System.nanoTime() - started);
    return left.toMillis() < 1 ? Duration.ofMillis(1) : left;
  }

  /** Empty if the broker does not say, as without the right DescribeConfigs. */
  static Optional<Boolean> isCompacted(Address address, Map<String, Object> settings) {
    ConfigResource topic = new ConfigResource(ConfigResource.Type.TOPIC, address.topic());
    Admin admin = Admin.create(settings);
    try {
      Config config =
          admin
              .describeConfigs(List.of(topic))
              .all()
              .get(PATIENCE.toSeconds(), TimeUnit.SECONDS)
              .get(topic);
      return Optional.ofNullable(config)
          .map(all -> all.get("cleanup.policy"))
          .map(policy -> policy.value().contains("compact"));
    } catch (ExecutionException | java.util.concurrent.TimeoutException e) {
      return Optional.empty();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return Optional.empty();
    } finally {
      admin.close(Duration.ZERO);
    }
  }
}
