package io.tidemark.connectors.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.tidemark.core.text.Durations;
import io.tidemark.core.text.Text;
import io.tidemark.traces.source.TraceException;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.SSLException;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.security.ssl.DefaultSslEngineFactory;
import org.jspecify.annotations.Nullable;

/**
 * A schema registry with Confluent's REST interface. No message quotes its answers or a setting,
 * and no redirect is followed, which could take the login elsewhere.
 */
final class Registry implements Schemas {
  private static final String PREFIX = "schema.registry.";
  private static final int MOST_BYTES = 16 << 20;
  private static final int MOST_REFERENCES = 1000;

  private final URI base;
  private final Map<String, String> settings = new HashMap<>();
  private final Duration patience;

  /** A setting with the prefix {@code schema.registry.} wins over the broker's. */
  Registry(URI base, Map<String, String> given, Duration patience) {
    this.base = base;
    this.patience = patience;
    boolean ownTls = given.keySet().stream().anyMatch(name -> name.startsWith(PREFIX + "ssl."));
    given.forEach(
        (name, value) -> {
          if (name.startsWith(PREFIX)) {
            settings.put(name.substring(PREFIX.length()), value);
          } else if (!(ownTls && name.startsWith("ssl."))) {
            settings.putIfAbsent(name, value);
          }
        });
  }

  static URI address(String url) {
    if (url.contains("@")) {
      throw new IllegalArgumentException(
          "--schema-registry takes no user or password; put basic.auth.user.info=USER:PASSWORD in a file for --kafka-config");
    }
    if (!url.matches("https?://([\\w.-]+|\\[[\\p{XDigit}:]+])(:\\d{1,5})?(/[\\w./:~-]*)?")) {
      throw new IllegalArgumentException(
          "write --schema-registry as one address, such as https://HOST:8081");
    }
    return URI.create(url.replaceFirst("/+$", ""));
  }

  @Override
  public @Nullable Texts find(int id) throws TraceException {
    JsonNode found = get("/schemas/ids/" + id);
    if (found == null) {
      return null;
    }
    List<String> texts = new ArrayList<>();
    collect(found, new HashSet<>(), texts);
    return new Texts(found.path("schemaType").asText("AVRO"), texts);
  }

  private void collect(JsonNode schema, Set<String> seen, List<String> texts)
      throws TraceException {
    for (JsonNode reference : schema.path("references")) {
      String subject = reference.path("subject").asText();
      String path =
          "/subjects/%s/versions/%d?deleted=true"
              .formatted(
                  URLEncoder.encode(subject, UTF_8).replace("+", "%20"),
                  reference.path("version").asInt());
      // Two versions of one type would clash, so the first is taken.
      if (seen.add(reference.path("name").asText())) {
        JsonNode other = seen.size() > MOST_REFERENCES ? null : get(path);
        if (other == null) {
          throw failure("lacks the subject " + Text.quote(subject) + ", to which a schema refers");
        }
        collect(other, seen, texts);
      }
    }
    texts.add(schema.path("schema").asText());
  }

  private @Nullable JsonNode get(String path) throws TraceException {
    int status;
    JsonNode answer = null;
    try {
      HttpURLConnection request = open(path);
      status = request.getResponseCode();
      if (status == HttpURLConnection.HTTP_OK) {
        try (InputStream in = request.getInputStream()) {
          answer = new ObjectMapper().readTree(in.readNBytes(MOST_BYTES));
        }
      }
    } catch (JacksonException e) {
      throw failure("does not answer in JSON; check the address");
    } catch (SSLException | KafkaException e) {
      throw failure(
          "cannot be reached with TLS; check the address, and schema.registry.ssl.truststore.location and any key store in the file of --kafka-config");
    } catch (SocketTimeoutException e) {
      throw failure("timed out after " + Durations.exact(patience.toMillis()));
    } catch (IOException e) {
      throw failure("cannot be reached; check the address, and that it is up");
    }
    if (status == HttpURLConnection.HTTP_UNAUTHORIZED
        || status == HttpURLConnection.HTTP_FORBIDDEN) {
      throw failure(
          "refuses the login; check basic.auth.user.info=USER:PASSWORD in the file of --kafka-config");
    }
    if (status != HttpURLConnection.HTTP_NOT_FOUND && (answer == null || !answer.has("schema"))) {
      throw failure("answers with status " + status + " and no schema; check the address");
    }
    return answer;
  }

  private HttpURLConnection open(String path) throws IOException {
    HttpURLConnection request =
        (HttpURLConnection) URI.create(base + path).toURL().openConnection();
    request.setInstanceFollowRedirects(false);
    request.setConnectTimeout((int) patience.toMillis());
    request.setReadTimeout((int) patience.toMillis());
    request.setRequestProperty(
        "Accept", "application/vnd.schemaregistry.v1+json, application/json");
    String login = settings.get("basic.auth.user.info");
    if (login != null) {
      request.setRequestProperty(
          "Authorization",
          "Basic " + Base64.getEncoder().encodeToString(login.strip().getBytes(UTF_8)));
    }
    if (request instanceof HttpsURLConnection secure) {
      try (DefaultSslEngineFactory tls = new DefaultSslEngineFactory()) {
        tls.configure(new ConfigDef().withClientSslSupport().parse(settings));
        secure.setSSLSocketFactory(tls.sslContext().getSocketFactory());
      }
    }
    return request;
  }

  private TraceException failure(String what) {
    return new TraceException("the schema registry " + base + " " + what);
  }
}
