package io.tidemark.connectors.kafka;

import io.tidemark.traces.source.ReadOptions;
import io.tidemark.traces.source.Rows;
import io.tidemark.traces.source.Source;
import io.tidemark.traces.source.TraceException;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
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
  private final @Nullable Duration follow;
  private final long maxRecords;

  private KafkaTopic(
      Address address,
      @Nullable Path config,
      @Nullable Duration since,
      @Nullable Duration follow,
      long maxRecords) {
    if (since != null && follow != null) {
      throw new IllegalArgumentException(
          "--follow starts at the end of the topic, and --since before it; give one");
    }
    this.address = address;
    this.config = config;
    this.since = since;
    this.follow = follow;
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
    return new KafkaTopic(Address.parse(address), null, null, null, Long.MAX_VALUE);
  }

  /** Returns a copy that takes its TLS and SASL settings from this file of client properties. */
  public KafkaTopic withConfig(Path file) {
    return new KafkaTopic(address, file, since, follow, maxRecords);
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
    return new KafkaTopic(address, config, age, follow, maxRecords);
  }

  /**
   * Returns a copy that starts at the topic's end and reads it as it grows, for this long. Each
   * record's arrival is then the moment at which it came, in the column {@code received}.
   *
   * @throws IllegalArgumentException unless the length is positive
   */
  public KafkaTopic follow(Duration length) {
    if (length.isNegative() || length.isZero()) {
      throw new IllegalArgumentException("--follow must be at least 1ms");
    }
    return new KafkaTopic(address, config, since, length, maxRecords);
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
    return new KafkaTopic(address, config, since, follow, count);
  }

  /** Returns its address. */
  @Override
  public String name() {
    return address.toString();
  }

  /**
   * Connects, and returns rows that know every partition, also those with no record.
   *
   * @throws TraceException within 15 seconds, if the topic cannot be reached
   */
  @Override
  public Rows open(ReadOptions options) throws IOException {
    Map<String, Object> settings = ClientSettings.of(address, config, follow != null);
    Fetcher fetcher = new Connection(address, settings, since).open();
    return new TopicRows(
        follow == null ? new Merge(fetcher, since != null) : new Follower(fetcher, follow),
        maxRecords,
        () -> Connection.isCompacted(address, settings),
        options);
  }
}
