package io.tidemark.connectors.kafka;

import io.tidemark.core.text.Durations;
import io.tidemark.traces.source.TraceException;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.Map;
import javax.security.sasl.Sasl;
import org.apache.kafka.clients.consumer.Consumer;

/** Finds why no broker has answered. The client retries on several faults, and names none. */
final class NoAnswer {
  /**
   * The client gives up on no more connections than this in its time. A broker that hangs up is
   * quicker.
   */
  private static final int MOST_TIMEOUTS = 2;

  private final String protocol;
  private final String mechanism;

  NoAnswer(Map<String, Object> settings) {
    protocol = String.valueOf(settings.get("security.protocol")).strip();
    mechanism = settings.getOrDefault("sasl.mechanism", "GSSAPI").toString().strip();
  }

  TraceException explain(Consumer<?, ?> consumer, Duration waited) {
    if (Fetcher.total(consumer, "consumer-metrics", "connection-creation-total") > 0) {
      return Fetcher.total(consumer, "consumer-metrics", "connection-close-total") > MOST_TIMEOUTS
          ? wrongProtocol()
          : new TraceException(
              "the broker took the connection, but the request timed out after %s; if the broker is busy, set a greater request.timeout.ms in the file of --kafka-config"
                  .formatted(Durations.exact(waited.toMillis())));
    }
    return new TraceException(
        lacksMechanism()
            ? "sasl.mechanism in the file of --kafka-config is unknown, or does not go with the"
                + " module of sasl.jaas.config; write PLAIN with PlainLoginModule, or SCRAM-SHA-256"
                + " or SCRAM-SHA-512 with ScramLoginModule"
            : "no broker could be reached, and the attempt timed out after "
                + Durations.exact(waited.toMillis())
                + "; check the host and the port, and that the broker is up");
  }

  TraceException wrongProtocol() {
    return new TraceException(
        "the port is open, but no broker answers there with security.protocol="
            + protocol
            + "; check the port, and give the listener's protocol (PLAINTEXT, SSL, SASL_PLAINTEXT"
            + " or SASL_SSL) in the file of --kafka-config");
  }

  /** A login module registers its mechanisms when the client loads it. */
  private boolean lacksMechanism() {
    return protocol.matches("(?i)SASL.*")
        && Collections.list(Sasl.getSaslClientFactories()).stream()
            .flatMap(factory -> Arrays.stream(factory.getMechanismNames(Map.of())))
            .noneMatch(mechanism::equals);
  }
}
