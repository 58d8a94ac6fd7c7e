package io.tidemark.connectors.binary;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.tidemark.traces.source.Format;
import io.tidemark.traces.source.ReadOptions;
import io.tidemark.traces.source.Row;
import io.tidemark.traces.source.RowReader;
import io.tidemark.traces.source.Rows;
import java.io.EOFException;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.avro.LogicalTypes;
import org.apache.avro.NameValidator;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileReader;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericFixed;
import org.apache.avro.generic.IndexedRecord;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;
import org.jspecify.annotations.Nullable;

/** Apache Avro's container files, read a block at a time. Safe for any number of threads. */
public final class AvroFormat implements Format {
  private static final String NAME = "Avro";

  /** For {@link java.util.ServiceLoader}. */
  public AvroFormat() {}

  @Override
  public boolean recognises(String head) {
    return head.startsWith("Obj\1");
  }

  @Override
  public Rows open(Path file, ReadOptions options) throws IOException {
    return BinaryRows.explained(NAME, () -> new AvroRows(file, options));
  }

  private static final class AvroRows extends BinaryRows {
    private final GenericDatumReader<Object> decoder = new GenericDatumReader<>();
    private final DataFileReader<Object> file;
    private final long start;
    private final long length;

    AvroRows(Path path, ReadOptions options) throws IOException {
      super(NAME, options);
      length = Files.size(path);
      try {
        file = new DataFileReader<>(path.toFile(), decoder);
      } catch (EOFException e) {
        throw cutShort(NAME);
      }
      start = file.previousSync();
    }

    @Override
    Cursor first() throws IOException {
      return records(file.getSchema());
    }

    @Override
    public RowReader read(Row row) throws IOException {
      fields.freeze(row);
      return rows(explained(NAME, this::followed), 0, row);
    }

    /** The library skips the fields that the reader's schema lacks. */
    private Cursor followed() throws IOException {
      Schema whole = file.getSchema();
      if (whole.getType() != Schema.Type.RECORD) {
        return records(whole);
      }
      List<Schema.Field> followed =
          whole.getFields().stream()
              .filter(field -> fields.follows(field.name(), /* spares= */ true))
              .map(field -> new Schema.Field(field, field.schema()))
              .toList();
      return records(Schema.createRecord("Followed", null, null, false, followed));
    }

    private Cursor records(Schema schema) throws IOException {
      decoder.setExpected(schema);
      decoder.setSchema(file.getSchema()); // Only this makes it forget the schema before.
      file.seek(start);
      return () -> {
        if (file.hasNext()) {
          return json(schema, file.next());
        }
        // The library takes a block that is cut short for the end of the file.
        if (file.previousSync() != length) {
          throw cutShort(NAME);
        }
        return null;
      };
    }

    @Override
    public long bytesRead() {
      return file.previousSync();
    }

    @Override
    public void close() throws IOException {
      file.close();
    }
  }

  /** Compiles the schemas of a topic's payloads. */
  static PayloadSchema compile(List<String> texts) {
    Schema.Parser parser =
        new Schema.Parser(NameValidator.NO_VALIDATION).setValidateDefaults(false);
    Schema schema = texts.stream().map(parser::parse).reduce((first, last) -> last).orElseThrow();
    GenericDatumReader<Object> reader = new GenericDatumReader<>(schema);
    return (bytes, start) -> {
      BinaryDecoder in =
          DecoderFactory.get().binaryDecoder(bytes, start, bytes.length - start, null);
      Object value = reader.read(null, in);
      if (!in.isEnd()) {
        throw new IOException("bytes are left over");
      }
      return json(schema, value);
    };
  }

  /** As Avro asks, a logical type that does not fit its field is passed over. */
  private static JsonNode json(Schema schema, @Nullable Object value) {
    if (value == null) {
      return Values.NULL;
    }
    return switch (schema.getType()) {
      case UNION ->
          json(schema.getTypes().get(GenericData.get().resolveUnion(schema, value)), value);
      case RECORD -> {
        ObjectNode object = JsonNodeFactory.instance.objectNode();
        for (Schema.Field field : schema.getFields()) {
          object.set(field.name(), json(field.schema(), ((IndexedRecord) value).get(field.pos())));
        }
        yield object;
      }
      case MAP -> {
        ObjectNode object = JsonNodeFactory.instance.objectNode();
        ((Map<?, ?>) value)
            .forEach((key, each) -> object.set("" + key, json(schema.getValueType(), each)));
        yield object;
      }
      case ARRAY -> {
        ArrayNode array = JsonNodeFactory.instance.arrayNode();
        ((Iterable<?>) value).forEach(each -> array.add(json(schema.getElementType(), each)));
        yield array;
      }
      case INT, LONG -> number(schema, ((Number) value).longValue());
      case FLOAT -> Values.single((Float) value);
      case DOUBLE -> Values.floating((Double) value);
      case FIXED -> bytes(schema, ((GenericFixed) value).bytes());
      case BYTES ->
          bytes(schema, Arrays.copyOf(((ByteBuffer) value).array(), ((ByteBuffer) value).limit()));
      default -> Values.text(value);
    };
  }

  private static JsonNode number(Schema schema, long value) {
    String type = schema.getLogicalType() == null ? "" : schema.getLogicalType().getName();
    long perMillisecond = type.endsWith("-nanos") ? 1_000_000 : type.endsWith("-micros") ? 1000 : 1;
    if (type.contains("timestamp-")) {
      return Values.time(value, perMillisecond, !type.startsWith("local-"));
    }
    if (type.startsWith("time-")) {
      return Values.timeOfDay(value, perMillisecond);
    }
    return type.equals("date") ? Values.date(value) : LongNode.valueOf(value);
  }

  private static JsonNode bytes(Schema schema, byte[] value) {
    if (schema.getLogicalType() instanceof LogicalTypes.Decimal decimal) {
      return Values.decimal(new BigInteger(value), decimal.getScale());
    }
    return "uuid".equals(schema.getProp("logicalType")) ? Values.uuid(value) : Values.bytes(value);
  }
}
