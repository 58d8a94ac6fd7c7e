package io.tidemark.connectors.kafka;

import io.tidemark.traces.source.ReadOptions;
import io.tidemark.traces.source.Rows;
import io.tidemark.traces.source.Selection;
import io.tidemark.traces.source.Source;
import io.tidemark.traces.source.TraceException;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A topic to read as a trace: its committed records, up to the end that it has when it is opened,
 * merged by the broker's time. Reading joins no group and commits nothing. No exception holds a
 * secret. Immutable, and safe for any number of threads.
 *
 * <pre>{@code
 * KafkaTopic topic = KafkaTopic.at("kafka://broker:9092/orders");
 * Trace trace = TraceReader.read(topic, ReadOptions.defaults());
 * }</pre>
 */
public final class KafkaTopic implements Source {
  // They are set only in a copy that nobody has seen yet.
  private Address address;
  private @Nullable Path config;
  private @Nullable Duration follow;
  private long maxRecords = Long.MAX_VALUE;
  private @Nullable URI registry;
  private @Nullable Path schema;

  private KafkaTopic(Address address) {
    this.address = address;
  }

  private KafkaTopic with(Consumer<KafkaTopic> change) {
    KafkaTopic copy = new KafkaTopic(address);
    copy.config = config;
    copy.follow = follow;
    copy.maxRecords = maxRecords;
    copy.registry = registry;
    copy.schema = schema;
    change.accept(copy);
    if (copy.registry != null && copy.schema != null) {
      throw new IllegalArgumentException("give --schema-registry or --schema, not both");
    }
    return copy;
  }

  /** Returns whether the text is meant as the address of a topic, well formed or not. */
  public static boolean isAddress(String text) {
    return Address.isMeant(text);
  }

  /**
   * Returns the whole topic at {@code kafka://HOST:PORT/TOPIC}, without connecting. Commas separate
   * several brokers, or topics.
   *
   * @throws IllegalArgumentException if the address has another form
   */
  public static KafkaTopic at(String address) {
    return new KafkaTopic(Address.parse(address));
  }

  /**
   * Returns a copy that reads the topics at this address too, each as an input of its own.
   *
   * @throws IllegalArgumentException unless they have the same brokers
   */
  public KafkaTopic and(String other) {
    return with(copy -> copy.address = address.and(Address.parse(other)));
  }

  /**
   * Returns a copy that decodes Avro, Protobuf and JSON Schema payloads with the registry at this
   * URL. Its login and TLS settings are in the file of {@link #withConfig}.
   *
   * @throws IllegalArgumentException if it is no plain http or https address
   */
  public KafkaTopic withSchemaRegistry(String url) {
    return with(copy -> copy.registry = Registry.address(url));
  }

  /**
   * Returns a copy that decodes payloads in a registry's wire format with this .avsc or .proto
   * file.
   */
  public KafkaTopic withSchema(Path file) {
    return with(copy -> copy.schema = file);
  }

  /** Returns a copy that takes its TLS and SASL settings from this file of client properties. */
  public KafkaTopic withConfig(Path file) {
    return with(copy -> copy.config = file);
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
    return with(copy -> copy.follow = length);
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
    return with(copy -> copy.maxRecords = count);
  }

  /** Returns its address. */
  @Override
  public String name() {
    return address.toString();
  }

  /**
   * Connects, and returns rows that know every partition, also those with no record.
   *
   * @throws TraceException if the topic cannot be reached, within 15 seconds unless the settings
   *     have a longer timeout
   */
  @Override
  public Rows open(ReadOptions options) throws IOException {
    Selection period = options.selection();
    if (follow != null && period.hasPeriod()) {
      throw new IllegalArgumentException(
          "--follow starts at the end of the topic, and --since and --until are for its past; give one");
    }
    ClientSettings settings = new ClientSettings(config);
    Schemas schemas =
        registry != null
            ? new Registry(registry, settings.given, settings.patience)
            : schema == null ? null : new SchemaFile(schema);
    Connection connection =
        new Connection(
            address, settings.forConsumer(address, follow != null), settings.patience, period);
    Fetcher fetcher = connection.open();
    return new TopicRows(
        follow == null ? new Merge(fetcher, period.hasPeriod()) : new Follower(fetcher, follow),
        maxRecords,
        connection::isCompacted,
        new WireFormat(schemas),
        options);
  }
}
