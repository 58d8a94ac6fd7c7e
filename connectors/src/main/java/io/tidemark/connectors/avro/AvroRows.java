package io.tidemark.connectors.avro;

import io.tidemark.connectors.internal.binary.Columns;
import io.tidemark.connectors.internal.binary.Value;
import io.tidemark.workloads.source.Row;
import io.tidemark.workloads.source.RowReader;
import io.tidemark.workloads.trace.TraceException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Turns records into rows. Where a wanted path has a {@code *}, the record is read first, since its
 * own fields may follow the array; then the reader goes back, and each element is a row. While
 * columns are learnt, each record is one row, and {@code *} shows the first element.
 */
final class AvroRows implements RowReader {
  /** The records of a block, or the elements of one array, with the values of the current one. */
  private static final class Level {
    final List<Value> values = new ArrayList<>();
    int filled;
    @Nullable AvroPath item;
    int position;
    long left;

    Value nextValue() {
      if (filled == values.size()) {
        values.add(new Value());
      }
      return values.get(filled++);
    }
  }

  private final Blocks blocks;
  private final Places places;
  private final Columns columns;
  private final Row row;
  private final BlockData data = new BlockData();
  private final Value key = new Value();
  private final Level[] levels;
  private int current;
  private long number;

  AvroRows(Blocks blocks, Places places, Columns columns, Row row) throws TraceException {
    this.blocks = blocks;
    this.places = places;
    this.columns = columns;
    this.row = row;
    Set<String> arrays = new HashSet<>();
    if (!columns.isLearning()) {
      places.root.select(columns, arrays);
    }
    levels = Stream.generate(Level::new).limit(1L + Columns.nesting(arrays)).toArray(Level[]::new);
    levels[0].item = places.root;
  }

  @Override
  public boolean next() throws IOException {
    while (true) {
      Level level = levels[current];
      AvroPath item = level.item;
      if (item == null || !hasItem(level)) {
        if (current == 0) {
          return false;
        }
        levels[current--].item = null;
        continue;
      }
      number += current == 0 ? 1 : 0;
      level.left--;
      level.filled = 0;
      read(item.schema, item, 0);
      level.position = data.position();
      if (current == levels.length - 1) {
        fillRow();
        return true;
      }
      current++;
    }
  }

  private boolean hasItem(Level level) throws IOException {
    data.moveTo(level.position);
    if (level.left == 0 && current == 0) {
      data.expectEnd();
      level.left = blocks.next(data);
    } else if (level.left == 0) {
      level.left = data.run();
    }
    return level.left > 0;
  }

  private void fillRow() throws IOException {
    row.begin(number);
    for (Level level : levels) {
      for (int i = 0; i < level.filled; i++) {
        columns.put(level.values.get(i), row);
      }
    }
  }

  private void read(Schema schema, @Nullable AvroPath place, int depth) throws IOException {
    if (place == null || !place.wanted || (place.type != null && place.column < 0)) {
      data.skip(schema, depth);
      return;
    }
    data.step(depth);
    if (place.type != null) {
      Value value = levels[current].nextValue();
      value.column = place.column;
      value.type = place.type;
      data.read(schema, value);
      return;
    }
    switch (schema.getType()) {
      case RECORD -> {
        List<Schema.Field> fields = schema.getFields();
        for (int i = 0; i < fields.size(); i++) {
          read(fields.get(i).schema(), place.part(i), depth + 1);
        }
      }
      case UNION -> {
        int branch = data.branch();
        read(schema.getTypes().get(branch), place.part(branch), depth);
      }
      case ARRAY -> readArray(place, depth + 1);
      case MAP -> readMap(place, depth + 1);
      default -> {}
    }
  }

  private void readArray(AvroPath array, int depth) throws IOException {
    Schema element = array.schema.getElementType();
    boolean learning = columns.isLearning();
    if (!learning && array.each != null && array.each.wanted) {
      levels[current + 1].item = array.each;
      levels[current + 1].position = data.position();
    }
    int index = 0;
    for (long left = data.run(); left > 0; left = left > 1 ? left - 1 : data.run(), index++) {
      if (learning && index == 0) {
        int start = data.position();
        read(element, array.each, depth);
        data.moveTo(start);
      }
      read(element, learning ? places.learnElement(array, index) : array.part(index), depth);
    }
  }

  private void readMap(AvroPath map, int depth) throws IOException {
    for (long left = data.run(); left > 0; left = left > 1 ? left - 1 : data.run()) {
      data.readBytes(key);
      AvroPath entry = columns.isLearning() ? places.learnEntry(map, key) : map.wantedEntry(key);
      read(map.schema.getValueType(), entry, depth);
    }
  }
}
