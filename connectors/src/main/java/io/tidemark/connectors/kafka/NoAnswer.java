package io.tidemark.connectors.kafka;

import io.tidemark.traces.source.TraceException;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.Map;
import javax.security.sasl.Sasl;
import org.apache.kafka.clients.consumer.Consumer;

/** Finds why no broker has answered. The client retries on several faults, and names none. */
final class NoAnswer {
  private final String protocol;
  private final String mechanism;

  NoAnswer(Map<String, Object> settings) {
    protocol = String.valueOf(settings.get("security.protocol")).strip();
    mechanism = settings.getOrDefault("sasl.mechanism", "GSSAPI").toString().strip();
  }

  TraceException explain(Consumer<?, ?> consumer, Duration waited) {
    if (wasAccepted(consumer)) {
      return wrongProtocol();
    }
    return new TraceException(
        lacksMechanism()
            ? "sasl.mechanism in the file of --kafka-config is unknown, or does not go with the"
                + " module of sasl.jaas.config; write PLAIN with PlainLoginModule, or SCRAM-SHA-256"
                + " or SCRAM-SHA-512 with ScramLoginModule"
            : "no broker could be reached in "
                + waited.toSeconds()
                + " s; check the host and the port, and that the broker is up");
  }

  TraceException wrongProtocol() {
    return new TraceException(
        "the port is open, but no broker answers there with security.protocol="
            + protocol
            + "; check the port, and give the listener's protocol (PLAINTEXT, SSL, SASL_PLAINTEXT"
            + " or SASL_SSL) in the file of --kafka-config");
  }

  private static boolean wasAccepted(Consumer<?, ?> consumer) {
    return consumer.metrics().values().stream()
        .filter(metric -> metric.metricName().name().equals("connection-creation-total"))
        .anyMatch(metric -> metric.metricValue() instanceof Double count && count > 0);
  }

  /** A login module registers its mechanisms when the client loads it. */
  private boolean lacksMechanism() {
    return protocol.matches("(?i)SASL.*")
        && Collections.list(Sasl.getSaslClientFactories()).stream()
            .flatMap(factory -> Arrays.stream(factory.getMechanismNames(Map.of())))
            .noneMatch(mechanism::equals);
  }
}
