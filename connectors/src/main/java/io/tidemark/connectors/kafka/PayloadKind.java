package io.tidemark.connectors.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** What the bytes of a key or a payload are. */
enum PayloadKind {
  /** A tombstone, no bytes, or JSON's null. */
  NOTHING("empty"),
  JSON("JSON"),
  TEXT("other text"),
  REGISTRY("behind a schema registry's prefix"),
  BINARY("binary, such as Avro or Protobuf");

  private static final byte[] NULL = "null".getBytes(UTF_8);

  final String description;

  PayloadKind(String description) {
    this.description = description;
  }

  static PayloadKind of(byte @Nullable [] bytes) {
    if (bytes == null || bytes.length == 0 || Arrays.equals(bytes, NULL)) {
      return NOTHING;
    }
    if (isJson(bytes, start(bytes))) {
      return JSON;
    }
    if (bytes[0] == 0 && bytes.length >= WireFormat.PREFIX) {
      return REGISTRY;
    }
    return isText(bytes) ? TEXT : BINARY;
  }

  /** A brace alone is not enough: Protobuf starts so when its first field has 123 bytes. */
  static boolean isJson(byte[] bytes, int start) {
    int first = at(bytes, start) == '[' ? skipBlanks(bytes, start + 1) : start;
    return at(bytes, first) == '{' && "\"}".indexOf(at(bytes, skipBlanks(bytes, first + 1))) >= 0;
  }

  /** Returns the text after a byte order mark and blanks. */
  static JsonNode text(byte[] bytes) {
    int start = start(bytes);
    return TextNode.valueOf(new String(bytes, start, bytes.length - start, UTF_8));
  }

  private static int start(byte[] bytes) {
    boolean marked = at(bytes, 0) == 0xEF && at(bytes, 1) == 0xBB && at(bytes, 2) == 0xBF;
    return skipBlanks(bytes, marked ? 3 : 0);
  }

  private static boolean isText(byte[] bytes) {
    return UTF_8
        .decode(ByteBuffer.wrap(bytes))
        .chars()
        .noneMatch(c -> c == 0xFFFD || (Character.isISOControl(c) && !isBlank(c)));
  }

  private static int skipBlanks(byte[] bytes, int from) {
    int place = from;
    while (isBlank(at(bytes, place))) {
      place++;
    }
    return place;
  }

  private static boolean isBlank(int c) {
    return c == ' ' || c == '\t' || c == '\n' || c == '\r';
  }

  private static int at(byte[] bytes, int place) {
    return place < bytes.length ? bytes[place] & 0xFF : -1;
  }
}
