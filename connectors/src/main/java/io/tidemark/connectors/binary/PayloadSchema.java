package io.tidemark.connectors.binary;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.List;

/** Decodes the payloads that were written with one Avro or Protobuf schema. For one thread. */
public interface PayloadSchema {
  /**
   * Returns the value whose bytes run from {@code start} to the end. Damaged ones end in any
   * exception, whose words may quote them.
   */
  JsonNode decode(byte[] bytes, int start) throws IOException;

  /**
   * Compiles the last of these schemas, each of which may use those before it.
   *
   * @throws RuntimeException of any kind, if one is not valid
   */
  static PayloadSchema ofAvro(List<String> texts) {
    return AvroFormat.compile(texts);
  }

  /** The same for the texts of .proto files. A payload starts with the index of its message. */
  static PayloadSchema ofProtobuf(List<String> texts) {
    return ProtobufJson.compile(texts);
  }
}
