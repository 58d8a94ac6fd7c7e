package io.tidemark.connectors.kafka;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.protobuf.CodedOutputStream;
import com.google.protobuf.StringValue;
import com.google.protobuf.Timestamp;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.avro.io.BinaryEncoder;
import org.apache.avro.io.EncoderFactory;

/**
 * A schema registry on the loopback address, written from the documentation of Confluent's REST
 * interface, and payloads in its wire format. It has one order as Avro in two versions, as Protobuf
 * and as JSON.
 */
public final class LocalRegistry implements AutoCloseable {
  public static final String LOGIN = "basic.auth.user.info=me:right-hunter2";

  static final String PLACE =
      "{'type':'record','name':'Place','fields':[{'name':'shop','type':'string'}]}";
  static final String ORDER =
      "{'type':'record','name':'Order','fields':[%s{'name':'place','type':'Place'},{'name':'at','type':{'type':'long','logicalType':'timestamp-%s'}}]}";
  static final String PLACE_PROTO =
      "syntax = 'proto3'; package shop; message Place { string shop = 1; }";
  static final String ORDER_PROTO =
      """
      syntax = "proto3";
      package shop.orders;
      import "google/protobuf/timestamp.proto";
      import "place.proto";
      import "confluent/type/decimal.proto";
      message Other { int32 x = 1; }
      message Outer {
        map<string, Kind> kinds = 1;
        enum Kind { NEW = 0; OLD = 1; }
        message Order {
          shop.Place place = 1;
          oneof when { google.protobuf.Timestamp at = 2; string never = 3; }
          optional int64 parent = 4;
          confluent.type.Decimal price = 5 [(confluent.field_meta) = { doc: "x" }];
          repeated Kind history = 6;
          map<string, int32> counts = 7;
          int32 lane = 8;
        }
      }
      """;

  private final HttpServer server;
  private final Map<String, Object> answers = new ConcurrentHashMap<>();

  public LocalRegistry() throws IOException {
    this(HttpServer.create());
  }

  LocalRegistry(HttpServer server) throws IOException {
    this.server = server;
    answers.put("/subjects/a%20place/versions/3", Map.of("schema", quoted(PLACE)));
    answers.put(
        "/subjects/a%2Fplace.proto/versions/3",
        Map.of("schemaType", "PROTOBUF", "schema", quoted(PLACE_PROTO)));
    List<Object> place = List.of(Map.of("name", "Place", "subject", "a place", "version", 3));
    answers.put(
        "/schemas/ids/1",
        Map.of("schema", quoted(ORDER.formatted("", "millis")), "references", place));
    answers.put(
        "/schemas/ids/2",
        Map.of(
            "schema",
            quoted(ORDER.formatted("{'name':'note','type':['null','string']},", "micros")),
            "references",
            place));
    answers.put(
        "/schemas/ids/3",
        Map.of(
            "schemaType",
            "PROTOBUF",
            "schema",
            ORDER_PROTO,
            "references",
            List.of(Map.of("name", "place.proto", "subject", "a/place.proto", "version", 3))));
    answers.put("/schemas/ids/4", Map.of("schemaType", "JSON", "schema", "{}"));
    server.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/", this::answer);
    server.start();
  }

  static String quoted(String text) {
    return text.replace('\'', '"');
  }

  public String url() {
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  private void answer(HttpExchange exchange) throws IOException {
    String login =
        "Basic " + Base64.getEncoder().encodeToString("me:right-hunter2".getBytes(UTF_8));
    Object found = answers.get(exchange.getRequestURI().getRawPath());
    int status =
        !login.equals(exchange.getRequestHeaders().getFirst("Authorization"))
            ? 401
            : found == null ? 404 : 200;
    byte[] body =
        new ObjectMapper()
            .writeValueAsBytes(status == 200 ? found : Map.of("error_code", status * 100 + 3));
    exchange.sendResponseHeaders(status, body.length);
    exchange.getResponseBody().write(body);
    exchange.close();
  }

  /** An order with the schema of this id. Each character is one byte. */
  public static String payload(int id, long at, String shop) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    bytes.writeBytes(new byte[] {0, 0, 0, 0, (byte) id});
    try {
      if (id == 4) {
        bytes.writeBytes(
            quoted("{'place':{'shop':'%s'},'at':%d}").formatted(shop, at).getBytes(UTF_8));
      } else if (id == 3) {
        writeProtobuf(at, shop, CodedOutputStream.newInstance(bytes));
      } else {
        BinaryEncoder avro = EncoderFactory.get().directBinaryEncoder(bytes, null);
        if (id == 2) {
          avro.writeIndex(0);
        }
        avro.writeString(shop);
        avro.writeLong(id == 2 ? 1000 * at + 999 : at);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toString(ISO_8859_1);
  }

  private static void writeProtobuf(long at, String shop, CodedOutputStream out)
      throws IOException {
    for (int index : new int[] {2, 1, 0}) {
      out.writeSInt32NoTag(index);
    }
    out.writeMessage(1, StringValue.of(shop));
    out.writeMessage(
        2,
        Timestamp.newBuilder()
            .setSeconds(at / 1000)
            .setNanos((int) (at % 1000) * 1_000_000)
            .build());
    out.writeByteArray(5, new byte[] {10, 1, 7});
    out.writeByteArray(6, new byte[] {0, 1});
    out.writeByteArray(7, new byte[] {10, 1, 'n', 16, 5});
    out.flush();
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
