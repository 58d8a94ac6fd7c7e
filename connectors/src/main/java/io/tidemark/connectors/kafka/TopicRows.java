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

/** A topic's merged records as rows. The first are kept, so that they can be previewed. */
final class TopicRows implements Rows {
  private static final long SAMPLE_BYTES = 4 << 20;

  private final Fetcher fetcher;
  private final Merge merge;
  private final boolean onlyRecent;
  private final ReadOptions options;
  private final RecordColumns columns;
  private final List<TopicRecord> sample = new ArrayList<>();

  TopicRows(Fetcher fetcher, long maxRecords, boolean onlyRecent, ReadOptions options)
      throws IOException {
    this.fetcher = fetcher;
    this.onlyRecent = onlyRecent;
    this.options = options;
    merge = new Merge(fetcher, maxRecords);
    try {
      columns = new RecordColumns(options);
    } catch (IOException e) {
      fetcher.close();
      throw e;
    }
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
    RowReader records =
        new RowReader() {
          private long number;

          @Override
          public boolean next() throws IOException {
            TopicRecord record =
                sampled.hasNext() ? sampled.next() : pastSample ? merge.next() : null;
            if (record != null) {
              row.begin(++number);
              columns.fill(record, row);
            }
            return record != null;
          }
        };
    return columns.fields.rows(records, row);
  }

  private void takeSample() throws TraceException {
    long bytes = 0;
    TopicRecord record;
    while (sample.size() < Rows.PREVIEWED
        && bytes < SAMPLE_BYTES
        && (record = merge.next()) != null) {
      sample.add(record);
      bytes += record.bytes();
    }
    if (sample.isEmpty()) {
      throw new TraceException(
          onlyRecent
              ? "the topic holds no committed record that recent; give a longer --since, or none"
              : "the topic holds no committed record");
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
        sample.stream().map(record -> PayloadKind.of(record.value)).toList();
    return payloads.stream()
        .filter(encoding -> encoding != PayloadKind.NOTHING && !payloads.contains(PayloadKind.JSON))
        .max(PayloadKind::compareTo)
        .map(
            encoding ->
                "its payloads are not JSON objects but "
                    + encoding.description
                    + ", so only the broker's time can be used");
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
    int count = fetcher.partitions().size();
    return "a Kafka topic with "
        + (count == 1 ? "one partition" : count + " partitions, merged by the broker's time")
        + whyNoFields()
            .filter(reason -> options.timeColumn() == null)
            .map(reason -> "; " + reason)
            .orElse("");
  }

  @Override
  public Optional<String> warning() {
    return columns.fields.warning();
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
  public List<String> partitions() {
    return fetcher.partitions().stream().map(p -> Integer.toString(p.id.partition())).toList();
  }

  @Override
  public void close() {
    fetcher.close();
  }
}
