package io.tidemark.connectors.binary;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.tidemark.core.text.Durations;
import io.tidemark.traces.json.JsonFields;
import io.tidemark.traces.source.Row;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.io.api.Converter;
import org.apache.parquet.io.api.GroupConverter;
import org.apache.parquet.io.api.PrimitiveConverter;
import org.apache.parquet.io.api.RecordMaterializer;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DateLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.ListLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.MapKeyValueTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.MapLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.StringLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.UUIDLogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/**
 * Makes JSON of Parquet's records, without the groups that only wrap a list or a map. Each record
 * overwrites the one before.
 */
final class ParquetJson extends RecordMaterializer<JsonNode> {
  private static final long JULIAN_DAY_OF_1970 = 2_440_588;

  private final GroupConverter root;
  private JsonNode current = Values.NULL;

  ParquetJson(MessageType schema) {
    root = new Group(schema, record -> current = record, field -> null);
  }

  /** Leaves the plain values at the top out of the record, and puts them into the row. */
  ParquetJson(MessageType schema, JsonFields fields, Row row) {
    Function<Type, @Nullable Converter> apart =
        field ->
            field.isPrimitive() && !field.isRepetition(Type.Repetition.REPEATED)
                ? new IntoRow(field.asPrimitiveType(), fields, row)
                : null;
    root = new Group(schema, record -> current = record, apart);
  }

  @Override
  public JsonNode getCurrentRecord() {
    return current;
  }

  @Override
  public GroupConverter getRootConverter() {
    return root;
  }

  private static final class Group extends GroupConverter {
    private final GroupType type;
    private final Consumer<JsonNode> parent;
    private final List<Converter> fields = new ArrayList<>();
    private final List<Type> inObject = new ArrayList<>();
    private ObjectNode object = JsonNodeFactory.instance.objectNode();

    Group(GroupType type, Consumer<JsonNode> parent, Function<Type, @Nullable Converter> apart) {
      this.type = type;
      this.parent = parent;
      for (Type field : type.getFields()) {
        Converter own = apart.apply(field);
        if (own != null) {
          fields.add(own);
          continue;
        }
        inObject.add(field);
        String name = field.getName();
        Consumer<JsonNode> take =
            field.isRepetition(Type.Repetition.REPEATED)
                ? value -> ((ArrayNode) object.get(name)).add(value)
                : value -> object.set(name, value);
        fields.add(
            field.isPrimitive()
                ? new Leaf(field.asPrimitiveType(), take)
                : new Group(field.asGroupType(), take, inner -> null));
      }
    }

    @Override
    public Converter getConverter(int field) {
      return fields.get(field);
    }

    @Override
    public void start() {
      if (!(type instanceof MessageType)) {
        object = JsonNodeFactory.instance.objectNode();
      }
      for (int i = 0; i < inObject.size(); i++) {
        Type field = inObject.get(i);
        if (field.isRepetition(Type.Repetition.REPEATED)) {
          object.putArray(field.getName());
        } else if (field.isPrimitive()) {
          object.set(field.getName(), Values.NULL);
        } else {
          object.remove(field.getName());
        }
      }
    }

    @Override
    public void end() {
      LogicalTypeAnnotation kind = type.getLogicalTypeAnnotation();
      boolean wraps =
          kind != null
              && type.getFieldCount() == 1
              && type.getType(0).isRepetition(Type.Repetition.REPEATED);
      if (wraps && kind instanceof ListLogicalTypeAnnotation) {
        parent.accept(list(type.getType(0)));
      } else if (wraps
          && (kind instanceof MapLogicalTypeAnnotation
              || kind instanceof MapKeyValueTypeAnnotation)) {
        parent.accept(map(type.getType(0).asGroupType()));
      } else {
        parent.accept(object);
      }
    }

    private JsonNode list(Type repeated) {
      ArrayNode elements = (ArrayNode) object.get(repeated.getName());
      // In the older forms of a list, the repeated field is itself the element.
      boolean isElement =
          repeated.isPrimitive()
              || repeated.asGroupType().getFieldCount() > 1
              || repeated.getName().equals("array")
              || repeated.getName().equals(type.getName() + "_tuple");
      for (int i = 0; i < elements.size() && !isElement; i++) {
        elements.set(i, elements.get(i).valueStream().findFirst().orElse(Values.NULL));
      }
      return elements;
    }

    private JsonNode map(GroupType pair) {
      ObjectNode map = JsonNodeFactory.instance.objectNode();
      String value = pair.getFieldName(pair.getFieldCount() - 1);
      for (JsonNode entry : object.get(pair.getName())) {
        map.set(
            entry.path(pair.getFieldName(0)).asText(),
            entry.has(value) ? entry.get(value) : Values.NULL);
      }
      return map;
    }
  }

  /** Makes no object of a whole number or of ASCII text. */
  private static final class IntoRow extends Leaf {
    private final JsonFields fields;
    private final JsonFields.Path path;
    private final Row row;
    private final boolean isNumber;
    private final boolean isText;
    private char[] chars = new char[64];

    IntoRow(PrimitiveType type, JsonFields fields, Row row) {
      super(
          type,
          value -> {
            try {
              fields.read(type.getName(), value, row);
            } catch (IOException e) {
              throw new UncheckedIOException(e);
            }
          });
      this.fields = fields;
      this.row = row;
      path = Objects.requireNonNull(fields.child(fields.root, type.getName()));
      LogicalTypeAnnotation kind = type.getLogicalTypeAnnotation();
      isNumber = kind == null || kind instanceof IntLogicalTypeAnnotation;
      isText = kind instanceof StringLogicalTypeAnnotation;
    }

    @Override
    public void addLong(long value) {
      if (isNumber && value >= 0) {
        fields.readNumber(value, path, row);
      } else {
        super.addLong(value);
      }
    }

    @Override
    public void addBinary(Binary value) {
      byte[] bytes = value.getBytesUnsafe();
      int length = bytes.length;
      chars = length > chars.length ? new char[2 * length] : chars;
      int allBits = 0;
      for (int i = 0; i < length; i++) {
        chars[i] = (char) bytes[i];
        allBits |= bytes[i];
      }
      try {
        if (isText && allBits >= 0) {
          fields.readText(chars, 0, length, path, row);
        } else {
          super.addBinary(value);
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  private static class Leaf extends PrimitiveConverter {
    private final @Nullable LogicalTypeAnnotation kind;
    private final boolean isInt96;
    private final Consumer<JsonNode> parent;

    Leaf(PrimitiveType type, Consumer<JsonNode> parent) {
      this.parent = parent;
      kind = type.getLogicalTypeAnnotation();
      isInt96 = type.getPrimitiveTypeName() == PrimitiveType.PrimitiveTypeName.INT96;
    }

    @Override
    public void addBoolean(boolean value) {
      parent.accept(Values.text(value));
    }

    @Override
    public void addFloat(float value) {
      parent.accept(Values.single(value));
    }

    @Override
    public void addDouble(double value) {
      parent.accept(Values.floating(value));
    }

    @Override
    public void addInt(int value) {
      addLong(isUnsigned() ? Integer.toUnsignedLong(value) : value);
    }

    @Override
    public void addLong(long value) {
      parent.accept(number(value));
    }

    @Override
    public void addBinary(Binary value) {
      parent.accept(
          kind instanceof StringLogicalTypeAnnotation
              ? Values.text(value.toStringUsingUTF8())
              : bytes(value.getBytes()));
    }

    private JsonNode number(long value) {
      if (kind instanceof TimestampLogicalTypeAnnotation time) {
        return Values.time(value, perMillisecond(time.getUnit()), time.isAdjustedToUTC());
      } else if (kind instanceof TimeLogicalTypeAnnotation time) {
        return Values.timeOfDay(value, perMillisecond(time.getUnit()));
      } else if (kind instanceof DateLogicalTypeAnnotation) {
        return Values.date(value);
      } else if (kind instanceof DecimalLogicalTypeAnnotation decimal) {
        return Values.decimal(BigInteger.valueOf(value), decimal.getScale());
      }
      return value < 0 && isUnsigned()
          ? Values.text(Long.toUnsignedString(value))
          : LongNode.valueOf(value);
    }

    private JsonNode bytes(byte[] value) {
      if (isInt96) {
        // It names no zone, and Spark writes it in UTC.
        ByteBuffer parts = ByteBuffer.wrap(value).order(ByteOrder.LITTLE_ENDIAN);
        long millisOfDay = Math.floorDiv(parts.getLong(), 1_000_000);
        return Values.time(
            (parts.getInt() - JULIAN_DAY_OF_1970) * Durations.DAY + millisOfDay, 1, true);
      } else if (kind instanceof DecimalLogicalTypeAnnotation decimal) {
        return Values.decimal(new BigInteger(value), decimal.getScale());
      }
      return kind instanceof UUIDLogicalTypeAnnotation ? Values.uuid(value) : Values.bytes(value);
    }

    private boolean isUnsigned() {
      return kind instanceof IntLogicalTypeAnnotation integer && !integer.isSigned();
    }

    private static long perMillisecond(LogicalTypeAnnotation.TimeUnit unit) {
      return switch (unit) {
        case MILLIS -> 1;
        case MICROS -> 1000;
        case NANOS -> 1_000_000;
      };
    }
  }
}
