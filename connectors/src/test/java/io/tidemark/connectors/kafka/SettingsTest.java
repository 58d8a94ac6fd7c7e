package io.tidemark.connectors.kafka;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tidemark.traces.TraceReader;
import io.tidemark.traces.source.ReadOptions;
import io.tidemark.traces.source.TraceException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SettingsTest {
  private static final String SASL =
      "security.protocol=SASL_PLAINTEXT\nsasl.mechanism=PLAIN\nsasl.jaas.config=";

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "kafka://me:hunter2@b:1/t",
        "kafka://me:1/hunter2@b:1/t",
        "kafka://me:hunter2/t",
        "kafka://b:1/t?password=hunter2",
        "kafka+ssl://b:1/hunter2",
        "kafka://b:99999/t",
        "kafka://b/t",
        "kafka://b:1"
      })
  void aMalformedAddressIsNotQuoted(String address) {
    assertThat(KafkaTopic.isAddress(address)).isTrue();
    assertThatIllegalArgumentException()
        .isThrownBy(() -> KafkaTopic.at(address))
        .withMessageContaining("--kafka-config")
        .withMessageNotContaining("hunter2");
  }

  @Test
  void aFileOnlySaysHowToConnect() throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("job.properties"),
            Character.toString(0xFEFF)
                + """
                security.protocol=SSL
                bootstrap.servers=other:1
                group.id=job
                enable.auto.commit=true
                isolation.level=read_uncommitted
                allow.auto.create.topics=true
                interceptor.classes=a.B
                """);
    assertThat(new ClientSettings(file).forConsumer(Address.parse("kafka://a:1,[::1]:2/t"), false))
        .containsEntry("security.protocol", "SSL")
        .containsEntry("bootstrap.servers", "a:1,[::1]:2")
        .containsEntry("enable.auto.commit", false)
        .containsEntry("isolation.level", "read_committed")
        .containsEntry("allow.auto.create.topics", false)
        .doesNotContainKeys("group.id", "interceptor.classes");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          $a.Module required username="me" hunter2;           | sasl.jaas.config
          $a.Module hunter2;                                  | sasl.jaas.config
          $hunter2 required;                                  | sasl.jaas.config
          $a.Module required password="hunter2"               | sasl.jaas.config
          security.protocol=hunter2                           | security.protocol in
          security.protocol=SSL~ssl.truststore.location=hunter2 | trust store
          sasl.password=hunter2                               | kcat
          ssl.key.password=\\uhunter2                         | backslash
          """)
  void aFaultySettingIsNamedWithoutItsValue(String settings, String named) throws IOException {
    Path file =
        Files.writeString(folder.resolve("c"), settings.replace("$", SASL).replace('~', '\n'));
    try (ServerSocket own = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      KafkaTopic topic = KafkaTopic.at("kafka://127.0.0.1:" + own.getLocalPort() + "/t");
      assertThatThrownBy(() -> TraceReader.read(topic.withConfig(file), ReadOptions.defaults()))
          .isInstanceOf(TraceException.class)
          .hasMessageContaining(named)
          .hasMessageNotContaining("hunter2")
          .rootCause()
          .isInstanceOf(TraceException.class);
    }
  }

  @Test
  void aConsumersPrefixIsTakenOffAndWins() throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("c"),
            "consumer.security.protocol=SSL\nsecurity.protocol=PLAINTEXT\nproducer.client.id=p\nproperties.request.timeout.ms=30000");
    assertThat(new ClientSettings(file).forConsumer(Address.parse("kafka://a:1/t"), false))
        .containsEntry("security.protocol", "SSL")
        .containsEntry("client.id", "tidemark")
        .containsEntry("fetch.min.bytes", 0)
        .containsEntry("fetch.max.wait.ms", 15_000);
  }

  @Test
  void aBrokerThatIsOnlySlowHasTimedOut() throws IOException {
    Path file = Files.writeString(folder.resolve("c"), "request.timeout.ms=1500");
    try (ServerSocket own = new ServerSocket(0, 9, InetAddress.getLoopbackAddress())) {
      KafkaTopic topic = KafkaTopic.at("kafka://127.0.0.1:" + own.getLocalPort() + "/t");
      assertThatThrownBy(() -> TraceReader.read(topic.withConfig(file), ReadOptions.defaults()))
          .hasMessageContaining("timed out")
          .hasMessageNotContaining("security.protocol");
    }
  }
}
