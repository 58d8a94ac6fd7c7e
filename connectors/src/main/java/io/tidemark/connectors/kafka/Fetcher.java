package io.tidemark.connectors.kafka;

import io.tidemark.traces.source.TraceException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;
import org.jspecify.annotations.Nullable;

/** Hands out each partition's records in their order, and fetches ahead in bounded memory. */
final class Fetcher implements AutoCloseable {
  /*
   * Each partition has an equal share of the memory. It is paused when its records fill that, and
   * resumed when half are gone. But the client keeps what it has fetched for a paused partition,
   * and with that the whole response that it came in. So only a few stay paused. The others are
   * taken out of the assignment, which frees their data, and are sought again when their turn comes.
   */
  static final long MEMORY = 24 << 20;
  private static final int MOST_PAUSED = 8;

  private static final Duration POLL = Duration.ofMillis(200);

  final Consumer<byte[], byte[]> consumer;
  private final List<Backlog> partitions;
  private final long share;
  final Duration patience;
  private final Set<Backlog> fetching = new LinkedHashSet<>();
  private final Set<Backlog> paused = new LinkedHashSet<>();

  Fetcher(
      Consumer<byte[], byte[]> consumer, List<Backlog> partitions, long memory, Duration patience) {
    this.consumer = consumer;
    this.partitions = partitions;
    this.patience = patience;
    share = memory / Math.max(1, partitions.stream().filter(p -> !p.isFetched()).count());
  }

  /** By number. */
  List<Backlog> partitions() {
    return partitions;
  }

  /**
   * What a record has taken on the wire, where it may be packed, or infinity if that is not known.
   */
  double wireBytesEach() {
    double records = total(consumer, "consumer-fetch-manager-metrics", "records-consumed-total");
    return records > 0
        ? total(consumer, "consumer-metrics", "incoming-byte-total") / records
        : Double.POSITIVE_INFINITY;
  }

  static double total(Consumer<?, ?> consumer, String group, String name) {
    return consumer.metrics().values().stream()
        .filter(metric -> metric.metricName().group().equals(group))
        .filter(metric -> metric.metricName().name().equals(name))
        .mapToDouble(metric -> (Double) metric.metricValue())
        .max()
        .orElse(0);
  }

  /** Returns null at the partition's end. */
  @Nullable TopicRecord next(Backlog partition) throws TraceException {
    if (partition.bytes() == 0 && !partition.isFetched()) {
      try {
        await(partition);
      } catch (TimeoutException e) {
        throw stopped(partition);
      } catch (KafkaException | LinkageError e) {
        throw ClientFailures.explain(e);
      }
    }
    return partition.bytes() == 0 ? null : partition.remove();
  }

  private void await(Backlog needed) throws TraceException {
    long lastProgress = System.nanoTime();
    while (needed.bytes() == 0 && !needed.isFetched()) {
      steer();
      if (poll()) {
        lastProgress = System.nanoTime();
      } else if (System.nanoTime() - lastProgress >= patience.toNanos()) {
        throw stopped(needed);
      }
    }
  }

  private void steer() {
    List<Backlog> returning = new ArrayList<>();
    for (Backlog partition : partitions) {
      if (partition.isFetched()) {
        fetching.remove(partition);
      } else if (partition.bytes() > share && fetching.remove(partition)) {
        consumer.pause(List.of(partition.id));
        paused.add(partition);
      } else if (partition.bytes() <= share / 2 && fetching.add(partition)) {
        if (paused.remove(partition)) {
          consumer.resume(List.of(partition.id));
        } else {
          returning.add(partition);
        }
      }
    }
    while (paused.size() > MOST_PAUSED) {
      paused.remove(paused.iterator().next());
    }
    Set<TopicPartition> assigned = new HashSet<>();
    fetching.forEach(partition -> assigned.add(partition.id));
    paused.forEach(partition -> assigned.add(partition.id));
    if (!assigned.equals(consumer.assignment())) {
      consumer.assign(assigned);
    }
    returning.forEach(partition -> consumer.seek(partition.id, partition.position));
  }

  /** Returns whether any partition moved on. */
  private boolean poll() {
    ConsumerRecords<byte[], byte[]> polled = consumer.poll(POLL);
    boolean moved = false;
    for (Backlog partition : fetching) {
      keep(polled.records(partition.id), partition);
      long position = consumer.position(partition.id, patience);
      moved |= position > partition.position;
      partition.position = position;
    }
    return moved;
  }

  private void keep(List<ConsumerRecord<byte[], byte[]>> records, Backlog partition) {
    for (ConsumerRecord<byte[], byte[]> record : records) {
      if (record.offset() >= partition.end) {
        return;
      }
      // With many partitions, one poll can bring far more than a share.
      if (partition.bytes() > 2 * share) {
        consumer.seek(partition.id, record.offset());
        return;
      }
      partition.add(new TopicRecord(record));
    }
  }

  private TraceException stopped(Backlog partition) {
    return TraceException.of(
        "the broker stopped answering: partition %s stayed at offset %s of %s until it timed out after %s s; run again when it is back, or with a greater request.timeout.ms in the file of --kafka-config",
        partition.id.partition(), partition.position, partition.end, patience.toSeconds());
  }

  @Override
  public void close() {
    close(consumer);
  }

  static void close(Consumer<?, ?> consumer) {
    try {
      consumer.close(CloseOptions.timeout(POLL));
    } catch (KafkaException e) {
      // Nothing was written that could be lost, and this must not hide an earlier failure.
    }
  }
}
