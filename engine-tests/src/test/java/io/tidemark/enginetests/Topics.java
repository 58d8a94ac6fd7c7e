package io.tidemark.enginetests;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringSerializer;

/** Fills a broker's topics. */
final class Topics implements AutoCloseable {
  static final long START = 1773532795000L;
  static final int ORDERS = 3000;

  final Admin admin;
  private final List<Future<RecordMetadata>> sent = new ArrayList<>();
  private final String broker;
  private final Producer<String, String> transactional;

  Topics(String broker) {
    this.broker = broker;
    admin = Admin.create(Map.of("bootstrap.servers", broker));
    transactional = producer(Map.of("transactional.id", "shop", "compression.type", "zstd"));
  }

  void fill(
      String topic,
      int partitions,
      String compression,
      int records,
      IntFunction<ProducerRecord<String, String>> record)
      throws ExecutionException, InterruptedException {
    create(topic, partitions);
    try (Producer<String, String> producer =
        producer(Map.of("compression.type", compression, "batch.size", 100_000))) {
      IntStream.range(0, records).forEach(i -> sent.add(producer.send(record.apply(i))));
    }
    requireSent();
  }

  private void requireSent() throws ExecutionException, InterruptedException {
    for (Future<RecordMetadata> one : sent) {
      one.get();
    }
    sent.clear();
  }

  void create(String topic, int partitions) throws ExecutionException, InterruptedException {
    create(topic, partitions, Map.of());
  }

  void create(String topic, int partitions, Map<String, String> config)
      throws ExecutionException, InterruptedException {
    admin
        .createTopics(List.of(new NewTopic(topic, partitions, (short) 1).configs(config)))
        .all()
        .get();
    // This waits for the leaders, so that no first batch has to be sent again behind a later one.
    Map<TopicPartition, OffsetSpec> ends = new HashMap<>();
    for (int partition = 0; partition < partitions; partition++) {
      ends.put(new TopicPartition(topic, partition), OffsetSpec.latest());
    }
    transactional.partitionsFor(topic);
    admin.listOffsets(ends).all().get();
  }

  Producer<String, String> producer(Map<String, Object> further) {
    Map<String, Object> settings = new HashMap<>(further);
    settings.put("bootstrap.servers", broker);
    // Each character of a payload is one byte.
    return new KafkaProducer<>(
        settings,
        new StringSerializer(),
        (topic, value) -> value == null ? null : value.getBytes(ISO_8859_1));
  }

  /**
   * Makes the topic {@code orders}: a busy partition, two quiet ones and an empty one, with
   * tombstones, aborted transactions and one left open. Returns the committed records as CSV.
   */
  String orders() throws ExecutionException, InterruptedException {
    create("orders", 4);
    StringBuilder csv = new StringBuilder("p,arrival,at,key\n");
    Random random = new Random(14);
    transactional.initTransactions();
    for (int i = 0; i < ORDERS; ) {
      transactional.beginTransaction();
      for (int end = i + ORDERS / 2; i < end; i++) {
        int partition = i < 3 ? i : random.nextInt(10) > 1 ? 0 : 1 + random.nextInt(2);
        long arrival = START + 100L * i;
        String at = i % 150 == 7 ? "" : "" + (arrival - random.nextInt(5000));
        String key = "k" + random.nextInt(40);
        String payload = at.isEmpty() ? null : "{\"order\":{\"at\":" + at + "}}";
        sent.add(
            transactional.send(new ProducerRecord<>("orders", partition, arrival, key, payload)));
        csv.append("%s,%s,%s,%s\n".formatted(partition, arrival, at, key));
      }
      transactional.commitTransaction();
      sendUncommitted();
      transactional.abortTransaction();
    }
    sendUncommitted();
    requireSent();
    return csv.toString();
  }

  private void sendUncommitted() {
    transactional.beginTransaction();
    for (int partition = 0; partition < 2; partition++) {
      String payload = "{\"order\":{\"at\":" + 2 * START + "}}";
      sent.add(transactional.send(new ProducerRecord<>("orders", partition, START, "k", payload)));
    }
    transactional.flush();
  }

  @Override
  public void close() {
    transactional.close(Duration.ZERO);
    admin.close(Duration.ZERO);
  }
}
