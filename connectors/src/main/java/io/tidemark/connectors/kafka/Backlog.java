package io.tidemark.connectors.kafka;

import java.util.ArrayDeque;
import java.util.Queue;
import org.apache.kafka.common.TopicPartition;

/** What is left of one partition: records that wait for the merge, and offsets not yet fetched. */
final class Backlog {
  final TopicPartition id;
  final long start;
  final long end;

  /** The next offset to fetch. It also passes markers, aborted records and compacted gaps. */
  long position;

  private final Queue<TopicRecord> waiting = new ArrayDeque<>();
  private long bytes;

  Backlog(TopicPartition id, long start, long end) {
    this.id = id;
    this.start = start;
    this.end = end;
    position = start;
  }

  boolean isFetched() {
    return position >= end;
  }

  /** Of the records that wait; 0 if there is none. */
  long bytes() {
    return bytes;
  }

  void add(TopicRecord record) {
    waiting.add(record);
    bytes += record.bytes();
  }

  TopicRecord remove() {
    TopicRecord first = waiting.remove();
    bytes -= first.bytes();
    return first;
  }
}
