package io.tidemark.enginetests;

import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.types.DataType;
import org.apache.flink.types.Row;
import org.apache.flink.types.RowKind;
import org.apache.flink.types.RowUtils;

/** The fields of a {@link Layout} as Flink has them. */
final class FlinkRows {
  private FlinkRows() {}

  static Row row(Map<?, ?> fields) {
    LinkedHashMap<String, Integer> positions = new LinkedHashMap<>();
    fields.keySet().forEach(name -> positions.put(name.toString(), positions.size()));
    Object[] values = fields.values().stream().map(FlinkRows::value).toArray();
    return RowUtils.createRowWithNamedPositions(RowKind.INSERT, values, positions);
  }

  private static Object value(Object field) {
    if (field instanceof List<?> list) {
      return list.stream().map(element -> row((Map<?, ?>) element)).toArray(Row[]::new);
    }
    return field instanceof Map<?, ?> map ? row(map) : field;
  }

  static DataType type(Object example) {
    if (example instanceof Map<?, ?> map) {
      return DataTypes.ROW(
          map.entrySet().stream()
              .map(field -> DataTypes.FIELD(field.getKey().toString(), type(field.getValue())))
              .toList());
    }
    if (example instanceof List<?> list) {
      return DataTypes.ARRAY(type(list.get(0)));
    }
    if (example instanceof Instant) {
      return DataTypes.TIMESTAMP_LTZ(3);
    }
    return example instanceof Long
        ? DataTypes.BIGINT()
        : example instanceof Double ? DataTypes.DOUBLE() : DataTypes.STRING();
  }
}
