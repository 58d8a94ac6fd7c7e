package io.tidemark.connectors.kafka;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.tidemark.traces.source.TraceException;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The consumer's settings. A user's file only says how to connect, so that one taken from a job
 * cannot make us join its group, commit its offsets or run its interceptors.
 */
final class ClientSettings {
  private static final int MOST_BYTES = 1 << 20;
  private static final String BYTE_ORDER_MARK = "\357\273\277";
  private static final Pattern TAKEN =
      Pattern.compile("(?:security|ssl|sasl|client)\\..+|config\\.providers.*");
  private static final Pattern LIBRDKAFKA =
      Pattern.compile(
          "sasl\\.(?:username|password|mechanisms)|ssl\\.(?:ca|certificate|key)\\.location");

  /** What Connect, Streams, Flink, Spark and Spring put before a consumer's settings. */
  private static final Pattern PREFIX =
      Pattern.compile("^(?:(?:consumer|override|main|properties|kafka|spring)\\.)++");

  private static final long USUAL_PATIENCE_MILLIS = 8000;
  private static final String ALLOWED = "org.apache.kafka.sasl.oauthbearer.allowed.";

  /** Whoever starts Java with such a list means it. */
  private static final List<String> OPEN_LISTS =
      Stream.of("url", "file")
          .filter(kind -> System.getProperty(ALLOWED + kind + "s") == null)
          .toList();

  /** The file's settings, without their prefixes. */
  final Map<String, String> given = new HashMap<>();

  /** How long to wait for an answer. */
  final Duration patience;

  ClientSettings(@Nullable Path file) throws TraceException {
    Properties properties = file == null ? new Properties() : load(file);
    // The longest prefix is the most particular.
    properties.stringPropertyNames().stream()
        .sorted(Comparator.comparingInt(String::length).thenComparing(name -> name))
        .forEach(
            name -> given.put(PREFIX.matcher(name).replaceFirst(""), properties.getProperty(name)));
    boolean hasJavaNames =
        given.containsKey("sasl.jaas.config") || given.containsKey("ssl.truststore.location");
    if (!hasJavaNames && given.keySet().stream().anyMatch(LIBRDKAFKA.asMatchPredicate())) {
      throw new TraceException(
          "the file of --kafka-config has the settings of kcat (librdkafka); use those of Kafka's"
              + " own tools: sasl.mechanism, sasl.jaas.config and ssl.truststore.location");
    }
    long millis = 0;
    for (String name : List.of("request.timeout.ms", "default.api.timeout.ms")) {
      String text = given.getOrDefault(name, "0").strip();
      if (!text.matches("\\d{1,9}")) {
        throw new TraceException(
            name + " in the file of --kafka-config is no number of milliseconds");
      }
      millis = Math.max(millis, Long.parseLong(text));
    }
    patience = Duration.ofMillis(millis == 0 ? USUAL_PATIENCE_MILLIS : millis);
  }

  Map<String, Object> forConsumer(Address address, boolean following) {
    Map<String, Object> settings = new HashMap<>();
    settings.put("client.id", "tidemark");
    settings.put("security.protocol", "PLAINTEXT");
    given.keySet().stream()
        .filter(TAKEN.asMatchPredicate())
        .forEach(name -> settings.put(name, given.get(name)));
    given.forEach(ClientSettings::allowForOAuth);
    int millis = (int) patience.toMillis();
    settings.put("request.timeout.ms", millis);
    settings.put("bootstrap.servers", address.brokers());
    settings.put("enable.auto.commit", false);
    settings.put("allow.auto.create.topics", false);
    settings.put("isolation.level", "read_committed");
    // Records that are deleted under us must be an error, and not a jump.
    settings.put("auto.offset.reset", "none");
    settings.put("enable.metrics.push", false);
    settings.put("metric.reporters", "");
    // Short enough to get past a dead broker to the next in the address.
    settings.put("socket.connection.setup.timeout.ms", millis / 8 * 3);
    settings.put("socket.connection.setup.timeout.max.ms", millis);
    // Unless we follow, all that we ask for is there, and a fetch that waits for more blocks those
    // behind it. Before Kafka 3.8, the wait also limits a read from tiered storage.
    settings.put("fetch.min.bytes", following ? 1 : 0);
    settings.put("fetch.max.wait.ms", following ? 100 : millis / 2);
    settings.put("fetch.max.bytes", 2 << 20);
    settings.put("max.partition.fetch.bytes", 256 << 10);
    return settings;
  }

  /** Kafka 4 takes only the token endpoints and files that a system property lists. */
  private static synchronized void allowForOAuth(String name, String value) {
    for (String kind : OPEN_LISTS) {
      String listed = System.getProperty(ALLOWED + kind + "s", "");
      if (name.startsWith("sasl.oauthbearer.")
          && name.endsWith("." + kind)
          && !List.of(listed.split(",", -1)).contains(value.strip())) {
        System.setProperty(
            ALLOWED + kind + "s", value.strip() + (listed.isEmpty() ? "" : "," + listed));
      }
    }
  }

  /** In the encoding of Kafka's own tools, so that their file gives the same password. */
  private static Properties load(Path file) throws TraceException {
    try (InputStream in = Files.newInputStream(file)) {
      String text = new String(in.readNBytes(MOST_BYTES + 1), ISO_8859_1);
      if (text.length() > MOST_BYTES || text.contains("\0")) {
        throw new IllegalArgumentException();
      }
      Properties properties = new Properties();
      properties.load(
          new StringReader(
              text.substring(text.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK.length() : 0)));
      return properties;
    } catch (IOException e) {
      // Not by name: what was given for the file may be the settings themselves.
      throw new TraceException(
          "the file of --kafka-config "
              + (Files.exists(file) ? "cannot be read" : "does not exist"));
    } catch (IllegalArgumentException e) {
      throw new TraceException(
          "the file of --kafka-config is no properties file; write lines of NAME=VALUE in plain"
              + " text, with each backslash doubled");
    }
  }
}
