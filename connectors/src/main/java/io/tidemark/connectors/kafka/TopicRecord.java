package io.tidemark.connectors.kafka;

import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.record.TimestampType;
import org.jspecify.annotations.Nullable;

/** What is kept of a record. The client's own holds on to its whole fetch, through the headers. */
final class TopicRecord {
  private static final int OVERHEAD_BYTES = 80;

  final String topic;
  final int partition;
  final long offset;
  final long brokerTime;
  final boolean logAppend;
  final long received = System.currentTimeMillis();
  final byte @Nullable [] key;
  final byte @Nullable [] value;

  TopicRecord(ConsumerRecord<byte[], byte[]> record) {
    topic = record.topic();
    partition = record.partition();
    offset = record.offset();
    brokerTime = record.timestamp();
    logAppend = record.timestampType() == TimestampType.LOG_APPEND_TIME;
    key = record.key();
    value = record.value();
  }

  /** About what it takes of the heap. */
  long bytes() {
    return OVERHEAD_BYTES + contentBytes();
  }

  long contentBytes() {
    return (key == null ? 0L : key.length) + (value == null ? 0 : value.length);
  }
}
