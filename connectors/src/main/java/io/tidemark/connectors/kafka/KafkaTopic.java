package io.tidemark.connectors.kafka;

import io.tidemark.traces.source.ReadOptions;
import io.tidemark.traces.source.Rows;
import io.tidemark.traces.source.Source;
import io.tidemark.traces.source.TraceException;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A topic to read as a trace: its committed records, up to the end that it has when it is opened,
 * merged by the broker's time. Reading joins no group and commits nothing. No exception holds a
 * secret. Immutable, and safe for any number of threads.
 *
 * <pre>{@code
 * KafkaTopic topic = KafkaTopic.at("kafka://broker:9092/orders").since(Duration.ofHours(2));
 * Trace trace = TraceReader.read(topic, ReadOptions.defaults());
 * }</pre>
 */
public final class KafkaTopic implements Source {
  private final Address address;
  private final @Nullable Path config;
  private final @Nullable Duration since;
  private final long maxRecords;

  private KafkaTopic(
      Address address, @Nullable Path config, @Nullable Duration since, long maxRecords) {
    this.address = address;
    this.config = config;
    this.since = since;
    this.maxRecords = maxRecords;
  }

  /** Returns whether the text is meant as the address of a topic, well formed or not. */
  public static boolean isAddress(String text) {
    return Address.isMeant(text);
  }

  /**
   * Returns the whole topic at {@code kafka://HOST:PORT/TOPIC}, without connecting. Commas separate
   * several brokers.
   *
   * @throws IllegalArgumentException if the address has another form
   */
  public static KafkaTopic at(String address) {
    return new KafkaTopic(Address.parse(address), null, null, Long.MAX_VALUE);
  }

  /** Returns a copy that takes its TLS and SASL settings from this file of client properties. */
  public KafkaTopic withConfig(Path file) {
    return new KafkaTopic(address, file, since, maxRecords);
  }

  /**
   * Returns a copy that starts each partition at its first record that is at most this old.
   *
   * @throws IllegalArgumentException unless the age is positive
   */
  public KafkaTopic since(Duration age) {
    if (age.isNegative() || age.isZero()) {
      throw new IllegalArgumentException("--since must be at least 1ms; leave it out to read all");
    }
    return new KafkaTopic(address, config, age, maxRecords);
  }

  /**
   * Returns a copy that ends after this many records.
   *
   * @throws IllegalArgumentException if that is below 1
   */
  public KafkaTopic withMaxRecords(long count) {
    if (count < 1) {
      throw new IllegalArgumentException("--max-records must be at least 1: " + count);
    }
    return new KafkaTopic(address, config, since, count);
  }

  /** Returns its address. */
  @Override
  public String name() {
    return address.toString();
  }

  /**
   * Unless the options name other columns, the partitions are the topic's, and the broker's time is
   * the arrival if it is not the event time.
   */
  @Override
  public ReadOptions withDefaultColumns(ReadOptions options) {
    String time = options.timeColumn();
    String arrival = options.arrivalColumn();
    if (arrival == null && time != null && !RecordColumns.namesBrokerTime(time)) {
      arrival = RecordColumns.BROKER_TIME;
    }
    return options.withColumns(
        time, arrival, Objects.requireNonNullElse(options.partitionColumn(), "partition"));
  }

  /**
   * Connects, and returns rows that know every partition, also those with no record.
   *
   * @throws TraceException within 15 seconds, if the topic cannot be reached
   */
  @Override
  public Rows open(ReadOptions options) throws IOException {
    Fetcher fetcher = new Connection(address, ClientSettings.of(address, config), since).open();
    return new TopicRows(fetcher, maxRecords, since != null, options);
  }
}
