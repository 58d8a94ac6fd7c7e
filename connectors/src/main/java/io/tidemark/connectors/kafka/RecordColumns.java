package io.tidemark.connectors.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.JsonNode;
import io.tidemark.traces.json.JsonFields;
import io.tidemark.traces.source.ColumnNames;
import io.tidemark.traces.source.ReadOptions;
import io.tidemark.traces.source.Row;
import io.tidemark.traces.source.TraceException;
import io.tidemark.traces.source.TraceLimits;
import java.io.IOException;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Puts a record into a row: six columns that every topic has, and then the fields of its payload.
 */
final class RecordColumns {
  static final String BROKER_TIME = "timestamp";
  static final String RECEIVED = "received";
  private static final List<String> FIXED =
      List.of(BROKER_TIME, "partition", "offset", "key", "value", "topic");
  private static final int TIME = 0;
  private static final int PARTITION = 1;
  private static final int OFFSET = 2;
  private static final int KEY = 3;
  private static final int VALUE = 4;
  private static final int TOPIC = 5;

  final JsonFields fields;
  private final boolean live;
  final WireFormat wire;
  private final boolean namesKeyField;
  private boolean learning = true;
  private boolean needsKeyFields = true;
  private boolean needsValueFields = true;

  /** With {@code live}, a seventh column has the moment at which each record came. */
  RecordColumns(ReadOptions options, boolean live, WireFormat wire) throws IOException {
    this.live = live;
    this.wire = wire;
    namesKeyField = ColumnNames.namedIn(options).anyMatch(name -> name.startsWith("key."));
    fields = new JsonFields(options);
    // A path gets its number with its first value.
    for (String name : FIXED) {
      read(name, "", new Row());
    }
    if (live) {
      read(RECEIVED, "", new Row());
    }
  }

  /** Whether a user's name for a column can only mean a field of the payload. */
  static boolean namesPayloadField(String column) {
    return !column.matches("[1-6]|received|key\\..*")
        && FIXED.stream().noneMatch(name -> ColumnNames.same(column, name));
  }

  List<String> names() {
    return fields.columns();
  }

  /** From now on reads only what this row wants. */
  void freeze(Row row) {
    learning = false;
    needsKeyFields = needsAny("key.", row);
    needsValueFields = needsAny("value.", row);
    fields.freeze(row);
  }

  private boolean needsAny(String prefix, Row row) {
    return IntStream.range(0, names().size())
        .anyMatch(column -> row.needs(column) && names().get(column).startsWith(prefix));
  }

  void fill(TopicRecord record, Row row) throws IOException {
    // As text, the first years after 1970 would be refused as being in another unit.
    if (record.brokerTime >= 0) {
      row.setInstant(TIME, record.brokerTime);
    }
    if (live) {
      row.setInstant(FIXED.size(), record.received);
    }
    row.set(PARTITION, Integer.toString(record.partition));
    row.set(TOPIC, record.topic);
    if (row.wants(OFFSET)) {
      row.set(OFFSET, Long.toString(record.offset));
    }
    if (record.key != null && (needsKeyFields || row.wants(KEY))) {
      fillKey(record.key, row);
    }
    if (record.value != null && (needsValueFields || row.needs(VALUE))) {
      fillValue(record.value, row);
    } else if (record.value != null && row.readsSpares()) {
      fillSpares(record.value, row);
    }
    if (row.problem() != null) {
      row.reject(
          "at offset %s of partition %s of %s, %s"
              .formatted(record.offset, record.partition, record.topic, row.problem()));
    }
  }

  private void fillKey(byte[] key, Row row) throws IOException {
    PayloadKind encoding = PayloadKind.of(key);
    if (encoding == PayloadKind.JSON && needsKeyFields) {
      read("key", text(key), row);
    } else if (namesKeyField && wire.readsKeys() && wire.reads(key)) {
      read("key", wire.decode(key, row), row);
    }
    // A digest tells keys apart as well, and shows no bytes. A field would lose outer blanks.
    String text = new String(key, UTF_8);
    boolean fits =
        encoding != PayloadKind.BINARY
            && encoding != PayloadKind.REGISTRY
            && text.length() <= TraceLimits.CELL_CHARS
            && text.equals(text.strip());
    row.set(KEY, fits ? text : UUID.nameUUIDFromBytes(key).toString());
  }

  private void fillValue(byte[] value, Row row) throws IOException {
    PayloadKind encoding = PayloadKind.of(value);
    if (encoding == PayloadKind.JSON
        || (encoding == PayloadKind.TEXT && (learning || !needsValueFields))) {
      read("value", text(value), row);
    } else if (wire.reads(value)) {
      read("value", wire.decode(value, row), row);
    } else if (encoding != PayloadKind.NOTHING && learning) {
      row.set(VALUE, "\uFFFD"); // As a dump would show it.
    } else if (encoding != PayloadKind.NOTHING) {
      row.reject("the payload is not a JSON object but " + encoding.description);
    }
  }

  /** What is wrong with a payload that is not needed makes no row bad. */
  private void fillSpares(byte[] value, Row row) throws IOException {
    if (PayloadKind.of(value) == PayloadKind.JSON) {
      read("value", text(value), row);
    } else if (wire.reads(value)) {
      read("value", wire.decode(value, new Row()), row);
    }
  }

  private void read(String name, @Nullable JsonNode decoded, Row row) throws IOException {
    if (decoded != null) {
      fields.read(decoded, fields.child(fields.root, name), row);
    }
  }

  private static String text(byte[] bytes) {
    int start = PayloadKind.start(bytes);
    return new String(bytes, start, bytes.length - start, UTF_8);
  }

  private void read(String name, String text, Row row) throws IOException {
    JsonFields.Path path = fields.child(fields.root, name);
    try {
      if (path != null) {
        fields.readText(text.toCharArray(), 0, text.length(), path, row);
      }
    } catch (StreamConstraintsException e) {
      throw new TraceException("line " + row.line() + ": " + JsonFields.explain(e), e);
    }
  }
}
