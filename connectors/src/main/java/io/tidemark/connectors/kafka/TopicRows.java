package io.tidemark.connectors.kafka;

import io.tidemark.core.text.Text;
import io.tidemark.traces.source.ColumnNames;
import io.tidemark.traces.source.ReadOptions;
import io.tidemark.traces.source.Row;
import io.tidemark.traces.source.RowReader;
import io.tidemark.traces.source.Rows;
import io.tidemark.traces.source.TraceException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A topic's merged records as rows. The first are kept, so that they can be previewed. */
final class TopicRows implements Rows {
  private static final long SAMPLE_BYTES = 4 << 20;

  /** What the log adds to a record's key and value, at least. */
  private static final int FRAMING_BYTES = 7;

  private final Feed feed;
  private final List<Backlog> partitions;
  private final long maxRecords;
  private final Supplier<Optional<Boolean>> compaction;
  private final ReadOptions options;
  private final RecordColumns columns;
  private final List<TopicRecord> sample = new ArrayList<>();
  private long records;
  private long bytes;
  private @Nullable TopicRecord firstLeftOut;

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
    partitions = feed.fetcher().partitions();
    try {
      columns = new RecordColumns(options, feed.isLive(), wire);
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
      columns.freeze(row);
    }
    Iterator<TopicRecord> sampled = sample.iterator();
    RowReader reader =
        new RowReader() {
          private long number;

          @Override
          public boolean next() throws IOException {
            TopicRecord record =
                sampled.hasNext() ? sampled.next() : pastSample ? nextRecord() : null;
            if (record != null) {
              row.begin(++number);
              columns.fill(record, row);
            }
            return record != null;
          }
        };
    return columns.fields.rows(reader, row);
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
      throw new TraceException(feed.whyEmpty());
    }
    Optional<String> field =
        ColumnNames.namedIn(options).filter(RecordColumns::namesPayloadField).findFirst();
    Optional<String> unreadable = whyNoFields();
    if (field.isPresent() && unreadable.isPresent()) {
      throw new TraceException(
          unreadable.get() + "; leave out the option that names " + Text.quote(field.get()));
    }
  }

  private Optional<String> whyNoFields() {
    List<PayloadKind> payloads =
        sample.stream()
            .map(
                record ->
                    columns.wire.reads(record.value)
                        ? PayloadKind.JSON
                        : PayloadKind.of(record.value))
            .toList();
    return payloads.stream()
        .filter(encoding -> encoding != PayloadKind.NOTHING && !payloads.contains(PayloadKind.JSON))
        .max(PayloadKind::compareTo)
        .map(
            encoding ->
                "its payloads are not JSON objects but "
                    + encoding.description
                    + (encoding == PayloadKind.REGISTRY
                        ? ", so without --schema-registry URL or --schema FILE"
                        : ", so")
                    + " only the broker's time can be used");
  }

  @Override
  public List<String> columns() {
    return columns.names();
  }

  @Override
  public List<String> path(int column) {
    return columns.fields.path(column);
  }

  @Override
  public String describe() {
    int count = partitions.size();
    long topics = partitions.stream().map(each -> each.id.topic()).distinct().count();
    return (topics == 1 ? "a Kafka topic" : topics + " Kafka topics")
        + " with "
        + (count == 1 ? "one partition" : count + " partitions")
        + (feed.isLive() ? ", as it grew" : count == 1 ? "" : ", merged by the broker's time")
        + whyNoFields()
            .filter(reason -> options.timeColumn() == null)
            .map(reason -> "; " + reason)
            .orElse("");
  }

  @Override
  public Optional<String> warning() {
    return firstLeftOut == null
        ? columns.fields.warning()
        : Optional.of(
            "--max-records stopped the reading after %s. The topic goes on from %s, by the broker's time, and the figures leave that out."
                    .formatted(Text.count(records, "record"), Text.instant(firstLeftOut.brokerTime))
                + columns.fields.warning().map(more -> " " + more).orElse(""));
  }

  @Override
  public long bytesRead() {
    return records == 0
        ? bytes
        : (long) Math.min((double) bytes, feed.fetcher().wireBytesEach() * (double) records);
  }

  @Override
  public Optional<String> arrivalColumn() {
    return Optional.of(RecordColumns.RECEIVED).filter(name -> feed.isLive());
  }

  @Override
  public Optional<Boolean> isCompacted() {
    return feed.isLive() ? Optional.of(false) : compaction.get();
  }

  @Override
  public boolean isLogAppendTime() {
    return sample.stream().anyMatch(record -> record.logAppend);
  }

  @Override
  public Optional<String> timeColumn() {
    return Optional.of(RecordColumns.BROKER_TIME);
  }

  @Override
  public List<Partition> partitions() {
    return partitions.stream()
        .map(
            p ->
                new Partition(p.id.topic(), "" + p.id.partition(), feed.isLive() ? p.end : p.start))
        .toList();
  }

  @Override
  public void close() {
    feed.close();
  }
}
