package io.tidemark.enginetests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.StringReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Properties;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import kafka.tools.StorageTool;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.utils.Time;

/** A real Kafka broker in this JVM, with a plain, a SASL and a TLS listener, all on loopback. */
final class Broker {
  static final String PASSWORD = "right-hunter2";
  static final String LOGIN_MODULE = "org.apache.kafka.common.security.plain.PlainLoginModule";

  final String plain;
  final String sasl;
  final String tls;

  /** A port that was ours, and on which nothing listens. */
  final String closed;

  /** Holds the broker's certificate, under {@link #PASSWORD}. */
  final Path keyStore;

  private final KafkaRaftServer server;

  Broker(Path folder) throws IOException, InterruptedException {
    this(folder, null);
  }

  /** With a relay, the clients of the plain listener are told to come through that. */
  Broker(Path folder, Relay relay) throws IOException, InterruptedException {
    String controller;
    try (ServerSocket a = free();
        ServerSocket b = free();
        ServerSocket c = free();
        ServerSocket d = free();
        ServerSocket e = free()) {
      plain = address(a);
      sasl = address(b);
      tls = address(c);
      controller = address(d);
      closed = address(e);
      if (relay != null) {
        relay.forwardTo(a.getLocalPort());
      }
    }
    keyStore = folder.resolve("broker.p12");
    Process keytool = makeCertificate();
    String text = settings(controller, folder.resolve("log"));
    if (relay != null) {
      text += "advertised.listeners=PLAINTEXT://" + relay.address() + "\n";
    }
    Path file = Files.writeString(folder.resolve("server.properties"), text);
    String[] format = {"format", "--cluster-id=" + Uuid.randomUuid(), "--config=" + file};
    assertThat(StorageTool.execute(format, new PrintStream(OutputStream.nullOutputStream())))
        .isZero();
    assertThat(keytool.waitFor()).isZero();
    Properties settings = new Properties();
    settings.load(new StringReader(text));
    server = new KafkaRaftServer(KafkaConfig.fromProps(settings), Time.SYSTEM);
    server.startup();
  }

  /** Does nothing the second time. */
  void stop() {
    server.shutdown();
    server.awaitShutdown();
  }

  private String settings(String controller, Path log) {
    return """
        process.roles=broker,controller
        node.id=1
        controller.quorum.voters=1@%4$s
        controller.listener.names=CONTROLLER
        listeners=PLAINTEXT://%1$s,SASL_PLAINTEXT://%2$s,SSL://%3$s,CONTROLLER://%4$s
        listener.security.protocol.map=PLAINTEXT:PLAINTEXT,SASL_PLAINTEXT:SASL_PLAINTEXT,SSL:SSL,CONTROLLER:PLAINTEXT
        log.dirs=%5$s
        sasl.enabled.mechanisms=PLAIN
        listener.name.sasl_plaintext.plain.sasl.jaas.config=%6$s required user_me="%7$s";
        ssl.keystore.location=%8$s
        ssl.keystore.password=%7$s
        auto.create.topics.enable=true
        controlled.shutdown.enable=false
        log.retention.ms=-1
        log.cleaner.dedupe.buffer.size=2097152
        offsets.topic.replication.factor=1
        transaction.state.log.num.partitions=1
        transaction.state.log.replication.factor=1
        transaction.state.log.min.isr=1
        num.network.threads=1
        num.io.threads=2
        """
        .formatted(plain, sasl, tls, controller, log, LOGIN_MODULE, PASSWORD, keyStore);
  }

  private Process makeCertificate() throws IOException {
    return new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "keytool").toString(),
            "-genkeypair",
            "-keyalg",
            "EC",
            "-dname",
            "CN=broker",
            "-ext",
            "san=ip:127.0.0.1",
            "-keystore",
            keyStore.toString(),
            "-storepass",
            PASSWORD)
        .start();
  }

  private static ServerSocket free() throws IOException {
    return new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
  }

  private static String address(ServerSocket socket) {
    return "127.0.0.1:" + socket.getLocalPort();
  }
}
