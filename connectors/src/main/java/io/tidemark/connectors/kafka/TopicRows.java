package io.tidemark.connectors.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.tidemark.core.text.Text;
import io.tidemark.traces.json.JsonFields;
import io.tidemark.traces.source.ColumnNames;
import io.tidemark.traces.source.Field;
import io.tidemark.traces.source.ReadOptions;
import io.tidemark.traces.source.Row;
import io.tidemark.traces.source.RowReader;
import io.tidemark.traces.source.Rows;
import io.tidemark.traces.source.TraceException;
import io.tidemark.traces.source.TraceLimits;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A topic's records as rows: six columns that every topic has, a seventh for the arrival if it is
 * followed, and then the fields of the payload. The first are kept, so that they can be previewed.
 */
final class TopicRows implements Rows {
  private static final long SAMPLE_BYTES = 4 << 20;

  /** What the log adds to a record's key and value, at least. */
  private static final int FRAMING_BYTES = 7;

  private static final String BROKER_TIME = "timestamp";
  private static final String RECEIVED = "received";
  private static final List<String> FIXED =
      List.of(BROKER_TIME, "partition", "offset", "key", "value", "topic");
  private static final int TIME = 0;
  private static final int PARTITION = 1;
  private static final int OFFSET = 2;
  private static final int KEY = 3;
  private static final int VALUE = 4;
  private static final int TOPIC = 5;

  private final Feed feed;
  private final List<Backlog> partitions;
  private final long maxRecords;
  private final Supplier<Optional<Boolean>> compaction;
  private final ReadOptions options;
  private final List<TopicRecord> sample = new ArrayList<>();
  private long records;
  private long bytes;
  private @Nullable TopicRecord firstLeftOut;

  private final JsonFields fields;
  private final boolean live;
  private final WireFormat wire;
  private final boolean namesKeyField;
  private boolean needsKeyFields = true;
  private boolean needsValueFields = true;

  TopicRows(
      Feed feed,
      long maxRecords,
      Supplier<Optional<Boolean>> compaction,
      WireFormat wire,
      ReadOptions options)
      throws IOException {
    this.feed = feed;
    this.maxRecords = maxRecords;
    this.compaction = compaction;
    this.options = options;
    this.wire = wire;
    partitions = feed.fetcher.partitions();
    live = feed instanceof Follower;
    namesKeyField = ColumnNames.namedIn(options).anyMatch(name -> name.startsWith("key."));
    try {
      fields = new JsonFields(options);
      // A path gets its number with its first value.
      for (String name : FIXED) {
        read(name, TextNode.valueOf(""), new Row());
      }
      if (live) {
        read(RECEIVED, TextNode.valueOf(""), new Row());
      }
    } catch (IOException e) {
      feed.close();
      throw e;
    }
  }

  private @Nullable TopicRecord nextRecord() throws TraceException {
    TopicRecord record = firstLeftOut == null ? feed.next() : null;
    if (record == null || records == maxRecords) {
      firstLeftOut = record == null ? firstLeftOut : record;
      return null;
    }
    records++;
    bytes += FRAMING_BYTES + record.contentBytes();
    return record;
  }

  @Override
  public RowReader preview(Row row) throws IOException {
    return rows(row, /* pastSample= */ false);
  }

  @Override
  public RowReader read(Row row) throws IOException {
    return rows(row, /* pastSample= */ true);
  }

  private RowReader rows(Row row, boolean pastSample) throws IOException {
    if (sample.isEmpty()) {
      takeSample();
    } else {
      needsKeyFields = needsAny("key.", row);
      needsValueFields = needsAny("value.", row);
      fields.freeze(row);
    }
    Iterator<TopicRecord> sampled = sample.iterator();
    long[] number = {0};
    RowReader reader =
        () -> {
          TopicRecord record =
              sampled.hasNext() ? sampled.next() : pastSample ? nextRecord() : null;
          if (record != null) {
            row.begin(++number[0]);
            fill(record, row);
          }
          return record != null;
        };
    return fields.rows(reader, row);
  }

  private void takeSample() throws TraceException {
    long kept = 0;
    TopicRecord record;
    while (sample.size() < Rows.PREVIEWED
        && kept < SAMPLE_BYTES
        && (record = nextRecord()) != null) {
      sample.add(record);
      kept += record.bytes();
    }
    if (sample.isEmpty()) {
      throw new TraceException(feed.whyEmpty);
    }
    Optional<String> field =
        ColumnNames.namedIn(options).filter(TopicRows::namesPayloadField).findFirst();
    Optional<String> unreadable = whyNoFields();
    if (field.isPresent() && unreadable.isPresent()) {
      throw new TraceException(
          unreadable.get() + "; leave out the option that names " + Text.quote(field.get()));
    }
  }

  private Optional<String> whyNoFields() {
    NavigableSet<PayloadKind> kinds = new TreeSet<>(Set.of(PayloadKind.NOTHING));
    for (TopicRecord record : sample) {
      kinds.add(wire.reads(record.value) ? PayloadKind.JSON : PayloadKind.of(record.value));
    }
    PayloadKind worst = kinds.last();
    if (worst == PayloadKind.NOTHING || kinds.contains(PayloadKind.JSON)) {
      return Optional.empty();
    }
    String unless =
        worst == PayloadKind.REGISTRY ? " without --schema-registry URL or --schema FILE" : "";
    return Optional.of(
        "its payloads are not JSON objects but %s, so%s only the broker's time can be used"
            .formatted(worst.description, unless));
  }

  @Override
  public List<String> columns() {
    return fields.columns();
  }

  @Override
  public List<String> path(int column) {
    return fields.path(column);
  }

  @Override
  public String describe() {
    int count = partitions.size();
    long topics = partitions.stream().map(each -> each.id.topic()).distinct().count();
    return (topics == 1 ? "a Kafka topic" : topics + " Kafka topics")
        + " with "
        + (count == 1 ? "one partition" : count + " partitions")
        + (live ? ", as it grew" : count == 1 ? "" : ", merged by the broker's time")
        + (options.timeColumn() == null ? whyNoFields().map("; "::concat).orElse("") : "");
  }

  @Override
  public Optional<String> warning() {
    return firstLeftOut == null
        ? fields.warning()
        : Optional.of(
            "--max-records stopped the reading after %s. The topic goes on from %s, by the broker's time, and the figures leave that out."
                    .formatted(Text.count(records, "record"), Text.instant(firstLeftOut.brokerTime))
                + fields.warning().map(more -> " " + more).orElse(""));
  }

  @Override
  public long bytesRead() {
    return records == 0
        ? bytes
        : (long) Math.min((double) bytes, feed.fetcher.wireBytesEach() * (double) records);
  }

  @Override
  public Optional<String> arrivalColumn() {
    return Optional.of(RECEIVED).filter(name -> live);
  }

  @Override
  public Optional<Boolean> isCompacted() {
    return live ? Optional.of(false) : compaction.get();
  }

  @Override
  public boolean isLogAppendTime() {
    return sample.stream().anyMatch(record -> record.logAppend);
  }

  @Override
  public Optional<String> timeColumn() {
    return Optional.of(BROKER_TIME);
  }

  @Override
  public List<Partition> partitions() {
    return partitions.stream()
        .map(p -> new Partition(p.id.topic(), "" + p.id.partition(), live ? p.end : p.start))
        .toList();
  }

  @Override
  public void close() {
    feed.close();
  }

  /** Whether a user's name for a column can only mean a field of the payload. */
  private static boolean namesPayloadField(String column) {
    return !column.matches("[1-6]|received|key\\..*")
        && FIXED.stream().noneMatch(name -> ColumnNames.same(column, name));
  }

  private boolean needsAny(String prefix, Row row) {
    return IntStream.range(0, columns().size())
        .anyMatch(column -> row.needs(column) && columns().get(column).startsWith(prefix));
  }

  private void fill(TopicRecord record, Row row) throws IOException {
    // As text, the first years after 1970 would be refused as being in another unit.
    if (record.brokerTime >= 0) {
      row.set(TIME, Field.Kind.INSTANT, record.brokerTime);
    }
    if (live) {
      row.set(FIXED.size(), Field.Kind.INSTANT, record.received);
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
      read("key", PayloadKind.text(key), row);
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
        || (encoding == PayloadKind.TEXT && (row.keepsAll() || !needsValueFields))) {
      read("value", PayloadKind.text(value), row);
    } else if (wire.reads(value)) {
      read("value", wire.decode(value, row), row);
    } else if (encoding != PayloadKind.NOTHING && row.keepsAll()) {
      row.set(VALUE, "\uFFFD"); // As a dump would show it.
    } else if (encoding != PayloadKind.NOTHING) {
      row.reject("the payload is not a JSON object but " + encoding.description);
    }
  }

  /** What is wrong with a payload that is not needed makes no row bad. */
  private void fillSpares(byte[] value, Row row) throws IOException {
    if (PayloadKind.of(value) == PayloadKind.JSON) {
      read("value", PayloadKind.text(value), row);
    } else if (wire.reads(value)) {
      read("value", wire.decode(value, new Row()), row);
    }
  }

  private void read(String name, @Nullable JsonNode decoded, Row row) throws IOException {
    if (decoded != null) {
      fields.read(name, decoded, row);
    }
  }
}
