package io.tidemark.connectors.kafka;

import io.tidemark.traces.source.TraceException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.kafka.clients.consumer.ConsumerConfig;

/**
 * Words what the client throws. Its own messages quote settings, such as the word of a JAAS line at
 * which it gave up, so they are only searched, and neither shown nor kept as a cause.
 */
final class ClientFailures {
  /** {@code sign} is a regular expression. */
  private record Wording(String sign, String message) {}

  private static final String IN_FILE = " in the file of --kafka-config";
  private static final Pattern SETTING = Pattern.compile("for configuration ([a-z.]+)");

  /** The first that fits is taken. */
  private static final List<Wording> WORDINGS =
      List.of(
          new Wording(
              "UnsupportedSaslMechanismException",
              "the broker does not offer this kind of login; check sasl.mechanism" + IN_FILE),
          new Wording(
              "IllegalSaslStateException",
              "the listener takes no SASL login; check the port, and security.protocol" + IN_FILE),
          new Wording(
              "SslAuthenticationException",
              "the TLS handshake failed; check that the listener uses TLS, that its certificate"
                  + " names this host, and ssl.truststore.location and any ssl.keystore.location"
                  + IN_FILE),
          new Wording(
              "AuthenticationException",
              "the login failed; check the user and password of sasl.jaas.config" + IN_FILE),
          new Wording(
              "AuthorizationException",
              "this user may not read the topic; it needs the rights Describe and Read on it"),
          new Wording(
              "OffsetOutOfRangeException|LogTruncationException",
              "records were deleted before they could be read; run again, with a --since that is"
                  + " shorter than the topic's retention"),
          new Wording(
              "InvalidTopicException",
              "no topic can have this name; check it with kafka-topics --list"),
          new Wording(
              "UnsupportedVersionException",
              "the broker is older than Kafka 2.1; dump the topic with kcat -J and read the dump"),
          new Wording(
              "UnknownHostException|BootstrapResolution|No resolvable bootstrap",
              "the host's name is not known here; check the address"),
          new Wording(
              "(?i)key ?store|trust ?store|\\bPEM\\b",
              "a key store or trust store cannot be loaded; check the location, type and password of"
                  + " ssl.truststore and ssl.keystore"
                  + IN_FILE),
          new Wording(
              "(?i)jaas|login ?(module|exception)|kerberos|oauth",
              "the login cannot be set up; check sasl.mechanism and sasl.jaas.config"
                  + IN_FILE
                  + ", which reads MODULE required username=\"...\" password=\"...\"; on one line"),
          new Wording(
              "CorruptRecordException|InvalidRecordException|is invalid, cause",
              "the broker sent a damaged record; start after it with --since"),
          new Wording(
              "UnsatisfiedLinkError|SnappyError",
              "the library for the topic's compression cannot be loaded; give Java a folder that may"
                  + " hold programs, as in java -Djava.io.tmpdir=DIR -jar ..."));

  private ClientFailures() {}

  static TraceException explain(Throwable failure) {
    List<Throwable> causes = ExceptionUtils.getThrowableList(failure);
    String signs = causes.stream().map(Throwable::toString).collect(Collectors.joining("\n"));
    Matcher setting = SETTING.matcher(signs);
    if (setting.find() && ConsumerConfig.configNames().contains(setting.group(1))) {
      return new TraceException(
          setting.group(1) + IN_FILE + " has a value that the client refuses");
    }
    for (Wording wording : WORDINGS) {
      if (Pattern.compile(wording.sign).matcher(signs).find()) {
        return new TraceException(wording.message);
      }
    }
    return TraceException.of(
        "the Kafka client failed (%s); kafka-console-consumer with the same settings shows why",
        causes.get(causes.size() - 1).getClass().getSimpleName().replace("Exception", ""));
  }
}
