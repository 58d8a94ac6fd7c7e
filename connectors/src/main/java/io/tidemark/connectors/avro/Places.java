package io.tidemark.connectors.avro;

import io.tidemark.connectors.internal.binary.Columns;
import io.tidemark.connectors.internal.binary.Value;
import io.tidemark.workloads.trace.TraceException;
import io.tidemark.workloads.trace.TraceLimits;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Makes the paths into a file's records, and gives them columns. Fields come from the schema; the
 * keys of maps and the indexes of arrays come from the first records.
 */
final class Places {
  /** Elements of an array that become columns, as in JSON. */
  private static final int ELEMENTS = 32;

  /** How often a recursive type is followed on one path. */
  private static final int RECURSIONS = 3;

  /** A field that may be null takes three. */
  private static final int MOST_PLACES = 3 * TraceLimits.COLUMNS;

  final AvroPath root;
  private final Columns columns;
  private int count;

  Places(Schema schema, Columns columns) throws TraceException {
    this.columns = columns;
    root = new AvroPath(schema, "", null);
    grow(root);
  }

  /** Indexes must be asked for in order. */
  @Nullable AvroPath learnElement(AvroPath array, int index) throws TraceException {
    if (index == array.parts.size() && index < ELEMENTS) {
      array.parts.add(grown(array, array.schema.getElementType(), String.valueOf(index)));
    }
    return array.part(index);
  }

  @Nullable AvroPath learnEntry(AvroPath map, Value key) throws TraceException {
    if (key.length > TraceLimits.CELL_CHARS) {
      return null;
    }
    byte[] name = Arrays.copyOfRange(key.bytes, key.offset, key.offset + key.length);
    AvroPath entry = map.entries.get(ByteBuffer.wrap(name));
    if (entry == null) {
      entry = grown(map, map.schema.getValueType(), new String(name, StandardCharsets.UTF_8));
      if (entry != null) {
        map.entries.put(ByteBuffer.wrap(name), entry);
      }
    }
    return entry;
  }

  private @Nullable AvroPath grown(AvroPath parent, Schema schema, String name)
      throws TraceException {
    AvroPath child = child(parent, schema, Columns.path(parent.path, name));
    if (child != null) {
      grow(child);
    }
    return child;
  }

  /** Breadth first, so that it is the deepest fields that a vast schema loses. */
  private void grow(AvroPath top) throws TraceException {
    Queue<AvroPath> waiting = new ArrayDeque<>(List.of(top));
    while (!waiting.isEmpty() && count < MOST_PLACES) {
      AvroPath place = waiting.remove();
      addChildren(place);
      waiting.addAll(place.children());
    }
    number(top);
  }

  private void addChildren(AvroPath place) throws TraceException {
    Schema schema = place.schema;
    switch (schema.getType()) {
      case RECORD -> {
        for (Schema.Field field : schema.getFields()) {
          place.parts.add(child(place, field.schema(), Columns.path(place.path, field.name())));
        }
      }
      case UNION -> {
        for (Schema branch : schema.getTypes()) {
          place.parts.add(child(place, branch, place.path));
        }
      }
      case ARRAY ->
          place.each = child(place, schema.getElementType(), Columns.path(place.path, "*"));
      default -> {}
    }
  }

  private @Nullable AvroPath child(AvroPath parent, Schema schema, String path)
      throws TraceException {
    if (count >= MOST_PLACES || path.length() > TraceLimits.CELL_CHARS) {
      return null;
    }
    long repeats =
        Stream.iterate(parent, Objects::nonNull, above -> above.parent)
            .filter(above -> isSameRecord(above.schema, schema))
            .count();
    count++;
    return repeats < RECURSIONS ? new AvroPath(schema, path, parent) : null;
  }

  private static boolean isSameRecord(Schema a, Schema b) {
    return a.getType() == Schema.Type.RECORD && a.getFullName().equals(b.getFullName());
  }

  /** The branches of a union have one path, and so one column. */
  private void number(AvroPath place) {
    if (place.type != null) {
      place.column = columns.numberOf(place.path.isEmpty() ? "value" : place.path);
    }
    place.children().forEach(this::number);
  }
}
