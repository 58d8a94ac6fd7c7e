package io.tidemark.connectors.avro;

import io.tidemark.connectors.internal.binary.Columns;
import io.tidemark.connectors.internal.binary.Value;
import io.tidemark.connectors.internal.binary.ValueType;
import io.tidemark.workloads.trace.TraceException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** One path into the records. A child that is null, or not wanted, is skipped. */
final class AvroPath {
  final Schema schema;
  final String path;
  final @Nullable AvroPath parent;
  final @Nullable ValueType type;
  int column = -1;
  boolean wanted = true;

  /** The fields of a record, the branches of a union, or an array's elements by index. */
  final List<@Nullable AvroPath> parts = new ArrayList<>();

  /** Every element of an array: its {@code *}. */
  @Nullable AvroPath each;

  /** The values of a map, by their keys in UTF-8. */
  final Map<ByteBuffer, AvroPath> entries = new LinkedHashMap<>();

  /** The keys of the wanted entries, which can be compared without allocating. */
  List<ByteBuffer> wantedKeys = List.of();

  AvroPath(Schema schema, String path, @Nullable AvroPath parent) throws TraceException {
    this.schema = schema;
    this.path = path;
    this.parent = parent;
    type = FieldTypes.of(schema);
  }

  List<AvroPath> children() {
    return Stream.of(Stream.ofNullable(each), parts.stream(), entries.values().stream())
        .<AvroPath>flatMap(some -> some)
        .filter(Objects::nonNull)
        .toList();
  }

  @Nullable AvroPath part(int index) {
    return index < parts.size() ? parts.get(index) : null;
  }

  @Nullable AvroPath wantedEntry(Value key) {
    for (int i = 0; i < wantedKeys.size(); i++) {
      byte[] known = wantedKeys.get(i).array();
      if (Arrays.equals(known, 0, known.length, key.bytes, key.offset, key.offset + key.length)) {
        return entries.get(wantedKeys.get(i));
      }
    }
    return null;
  }

  /** Marks what leads to a wanted column, and adds the arrays that are entered by {@code *}. */
  void select(Columns columns, Set<String> arrays) {
    wanted = column >= 0 && columns.wants(column);
    for (AvroPath child : children()) {
      child.select(columns, arrays);
      wanted |= child.wanted;
    }
    if (each != null && each.wanted) {
      arrays.add(each.path);
    }
    wantedKeys =
        entries.entrySet().stream()
            .filter(entry -> entry.getValue().wanted)
            .map(Map.Entry::getKey)
            .toList();
  }
}
