package io.tidemark.connectors.kafka;

import static io.tidemark.connectors.kafka.LocalRegistry.payload;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import io.tidemark.core.block.Block;
import io.tidemark.traces.Trace;
import io.tidemark.traces.source.ReadOptions;
import io.tidemark.traces.source.Row;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.security.ssl.DefaultSslEngineFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WireFormatTest {
  private static final long T = 1773532795123L;
  private static final ReadOptions BY_PAYLOAD =
      ReadOptions.defaults().withColumns("value.at", null, "place.shop");
  private static final Map<String, String> LOGIN =
      Map.of("basic.auth.user.info", "me:right-hunter2");

  @TempDir Path folder;
  private LocalRegistry server;
  private Registry registry;

  @BeforeEach
  void start() throws IOException {
    server = new LocalRegistry();
    registry = registry(server.url(), LOGIN);
  }

  @AfterEach
  void stop() {
    server.close();
  }

  @Test
  void schemasThatEvolveAndReferToOthers() throws IOException {
    assertThat(
            read(
                registry, payload(1, T, "a"), payload(2, T + 1, "b"), null, payload(3, T + 2, "a")))
        .containsExactly("a 0", "b 1", " none", "a 2");
    assertThat(read(registry, payload(4, T, "a"))).containsExactly("a 0");
    assertThat(read(null, payload(4, T, "a"))).as("JSON needs no schema").containsExactly("a 0");
  }

  @Test
  void protobufKeepsWhatIsAbsentApartFromWhatIsZero() throws IOException {
    JsonNode order =
        new WireFormat(registry).decode(payload(3, T, "a").getBytes(ISO_8859_1), new Row());
    assertThat(List.of("/parent", "/lane", "/history/1", "/counts/n"))
        .map(path -> order.at(path).asText("?"))
        .containsExactly("", "0", "OLD", "5");
  }

  @Test
  void aFileInPlaceOfTheRegistry() throws IOException {
    Files.writeString(
        folder.resolve("place.proto"), LocalRegistry.quoted(LocalRegistry.PLACE_PROTO));
    Path proto = Files.writeString(folder.resolve("order.proto"), LocalRegistry.ORDER_PROTO);
    assertThat(read(new SchemaFile(proto), payload(3, T, "a"))).containsExactly("a 0");
    Path json = Files.writeString(folder.resolve("order.json"), "\uFEFF{\"properties\": {}}\r\n");
    assertThat(read(new SchemaFile(json), payload(4, T, "a"))).containsExactly("a 0");
    String whole =
        LocalRegistry.ORDER.formatted("", "millis").replace("'Place'", LocalRegistry.PLACE);
    Path avro = Files.writeString(folder.resolve("order.avsc"), LocalRegistry.quoted(whole));
    assertThat(read(new SchemaFile(avro), payload(1, T, "a"))).containsExactly("a 0");
    assertRefused(new SchemaFile(avro), payload(2, T, "a"), "ids 1 and 2", "--schema-registry");
    assertRefused(
        new SchemaFile(Files.writeString(avro, "message {")), payload(1, T, "a"), "is not valid");
  }

  @Test
  void eachFailureIsOneLineWithItsCause() {
    String order = payload(1, T, "a");
    assertRefused(
        registry,
        payload(9, T, "a"),
        "offset 1 of partition 0",
        "schema id 9 is not in the registry");
    for (String damaged :
        List.of(order.substring(0, 8), order + "x", payload(3, T, "a") + "\377", "\0\0\0\0\4{")) {
      assertRefused(registry, damaged, "offset 1 of partition 0", "is damaged", "--skip-bad-rows");
    }
    assertRefused(
        registry(server.url(), Map.of("basic.auth.user.info", "me:hunter2")),
        order,
        "refuses the login");
    server.close();
    assertRefused(registry, order, "cannot be reached");
  }

  @Test
  void tlsComesFromTheClientsSettings() throws Exception {
    String store = folder.resolve("registry.p12").toString();
    List<String> keytool =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString(),
                "-keystore",
                store));
    keytool.addAll(
        List.of(
            "-genkeypair -keyalg EC -dname CN=r -ext san=ip:127.0.0.1 -storepass hunter2"
                .split(" ", -1)));
    assertThat(new ProcessBuilder(keytool).start().waitFor()).isZero();
    HttpsServer https = HttpsServer.create();
    try (DefaultSslEngineFactory tls = new DefaultSslEngineFactory()) {
      tls.configure(
          new ConfigDef()
              .withClientSslSupport()
              .parse(Map.of("ssl.keystore.location", store, "ssl.keystore.password", "hunter2")));
      https.setHttpsConfigurator(new HttpsConfigurator(tls.sslContext()));
    }
    try (LocalRegistry secure = new LocalRegistry(https)) {
      String url = secure.url().replace("http", "https");
      assertRefused(registry(url, LOGIN), payload(1, T, "a"), "TLS", "truststore");
      for (String prefix : List.of("", "schema.registry.")) {
        Map<String, String> settings = new HashMap<>(LOGIN);
        settings.put("ssl.truststore.location", "the broker's");
        settings.put(prefix + "ssl.truststore.location", store);
        settings.put(prefix + "ssl.truststore.password", "hunter2");
        assertThat(read(registry(url, settings), payload(1, T, "a"))).containsExactly("a 0");
      }
    }
  }

  private static Registry registry(String url, Map<String, String> settings) {
    return new Registry(URI.create(url), settings, Duration.ofSeconds(30));
  }

  private static void assertRefused(Schemas schemas, String second, String... parts) {
    assertThatThrownBy(() -> read(schemas, payload(1, T, "a"), second))
        .hasMessageContainingAll(parts)
        .hasMessageNotContainingAny("hunter2", "\n");
  }

  private static List<String> read(Schemas schemas, String... payloads) throws IOException {
    FakeTopic topic = new FakeTopic(1);
    Arrays.stream(payloads).forEach(payload -> topic.send(0, T + 5000, null, payload));
    List<String> records = new ArrayList<>();
    try (Trace trace = TopicRowsTest.open(topic, schemas, BY_PAYLOAD)) {
      for (Block block : trace.inFileOrder()) {
        for (int i = 0; i < block.size; i++) {
          records.add(
              trace.partitionNames().get(block.partition(i))
                  + " "
                  + (block.times[i] < 0 ? "none" : block.times[i] - T));
        }
      }
    }
    return records;
  }
}
