package io.tidemark.connectors.kafka;

import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where the schemas of a topic's payloads come from. An instance belongs to one thread. */
interface Schemas {
  /**
   * A schema, after those that it refers to.
   *
   * @param type AVRO, PROTOBUF or JSON, as a registry says
   */
  record Texts(String type, List<String> texts) {}

  /** Returns null for an id that is not known. */
  @Nullable Texts find(int id) throws IOException;
}
