package io.tidemark.connectors.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.tidemark.connectors.binary.PayloadSchema;
import io.tidemark.core.text.Text;
import io.tidemark.traces.source.Row;
import io.tidemark.traces.source.TraceException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Decodes Confluent's wire format: a zero, a schema's id, and the value. For one thread. */
final class WireFormat {
  static final int PREFIX = 5;

  /** Bytes that only happen to start with a zero must not each cost a request. */
  private static final int MOST_IDS = 10_000;

  private static final PayloadSchema JSON =
      (bytes, start) -> {
        if (!PayloadKind.isJson(bytes, start)) {
          throw new IOException("no JSON");
        }
        return TextNode.valueOf(new String(bytes, start, bytes.length - start, UTF_8).strip());
      };

  private final @Nullable Schemas schemas;
  private final Map<Integer, @Nullable PayloadSchema> byId = new HashMap<>();

  WireFormat(@Nullable Schemas schemas) {
    this.schemas = schemas;
  }

  /** A file has only the schema of the values. */
  boolean readsKeys() {
    return !(schemas instanceof SchemaFile);
  }

  /** JSON needs no schema. */
  boolean reads(byte @Nullable [] bytes) {
    return bytes != null
        && PayloadKind.of(bytes) == PayloadKind.REGISTRY
        && (schemas != null || PayloadKind.isJson(bytes, PREFIX));
  }

  /** Returns null, and rejects the row, for a payload that cannot be decoded. */
  @Nullable JsonNode decode(byte[] bytes, Row row) throws IOException {
    int id = ByteBuffer.wrap(bytes).getInt(1);
    if (!byId.containsKey(id) && byId.size() < MOST_IDS) {
      byId.put(id, compile(id));
    }
    PayloadSchema schema = byId.get(id);
    if (schema == null) {
      row.reject("the schema id " + id + " is not in the registry; check --schema-registry");
      return null;
    }
    try {
      return schema.decode(bytes, PREFIX);
    } catch (IOException | RuntimeException | StackOverflowError | OutOfMemoryError e) {
      // A decoder allocates what a damaged length asks for.
      row.reject("the payload is damaged, or does not fit the schema with id " + id);
      return null;
    }
  }

  private @Nullable PayloadSchema compile(int id) throws IOException {
    if (schemas == null) {
      return JSON;
    }
    Schemas.Texts found = schemas.find(id);
    if (found == null) {
      return null;
    }
    try {
      return switch (found.type()) {
        case "JSON" -> JSON;
        case "PROTOBUF" -> PayloadSchema.ofProtobuf(found.texts());
        default -> PayloadSchema.ofAvro(found.texts());
      };
    } catch (RuntimeException e) {
      throw new TraceException(
          "the schema for id " + id + " is not valid: " + Text.oneLine("" + e.getMessage()), e);
    }
  }
}
