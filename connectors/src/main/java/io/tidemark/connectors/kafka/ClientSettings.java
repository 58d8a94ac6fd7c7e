package io.tidemark.connectors.kafka;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.tidemark.traces.source.TraceException;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import java.util.regex.Pattern;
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

  private ClientSettings() {}

  static Map<String, Object> of(Address address, @Nullable Path file, boolean following)
      throws TraceException {
    Map<String, Object> settings = new HashMap<>();
    settings.put("client.id", "tidemark");
    settings.put("security.protocol", "PLAINTEXT");
    if (file != null) {
      Properties given = load(file);
      refuseLibrdkafka(given);
      given.stringPropertyNames().stream()
          .filter(TAKEN.asMatchPredicate())
          .forEach(name -> settings.put(name, given.getProperty(name)));
    }
    settings.put("bootstrap.servers", address.brokers());
    settings.put("enable.auto.commit", false);
    settings.put("allow.auto.create.topics", false);
    settings.put("isolation.level", "read_committed");
    // Records that are deleted under us must be an error, and not a jump.
    settings.put("auto.offset.reset", "none");
    settings.put("enable.metrics.push", false);
    settings.put("metric.reporters", "");
    // Short enough to get past a dead broker to the next in the address.
    settings.put("socket.connection.setup.timeout.ms", 3000);
    // Unless we follow, all that we ask for is there, and a fetch that waits blocks those behind
    // it.
    settings.put("fetch.max.wait.ms", following ? 100 : 1);
    settings.put("fetch.max.bytes", 2 << 20);
    settings.put("max.partition.fetch.bytes", 256 << 10);
    return settings;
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

  private static void refuseLibrdkafka(Properties given) throws TraceException {
    boolean hasJavaNames =
        given.containsKey("sasl.jaas.config") || given.containsKey("ssl.truststore.location");
    if (!hasJavaNames
        && given.stringPropertyNames().stream().anyMatch(LIBRDKAFKA.asMatchPredicate())) {
      throw new TraceException(
          "the file of --kafka-config has the settings of kcat (librdkafka); use those of Kafka's"
              + " own tools: sasl.mechanism, sasl.jaas.config and ssl.truststore.location");
    }
  }
}
