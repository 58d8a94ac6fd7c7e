package io.tidemark.connectors.kafka;

import io.tidemark.traces.source.TraceException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/**
 * A topic's records in one order, however they are fetched: of the partitions' next records, the
 * one with the least broker's time, or on a tie that of the lowest partition.
 */
final class Merge extends Feed {
  private record Head(TopicRecord record, Backlog partition) {}

  private final PriorityQueue<Head> heads =
      new PriorityQueue<>(
          Comparator.<Head>comparingLong(head -> head.record.brokerTime)
              .thenComparingInt(head -> head.record.partition)
              .thenComparing(head -> head.record.topic));
  private final List<Backlog> headless;

  Merge(Fetcher fetcher, boolean onlyPeriod) {
    super(
        fetcher,
        "the topic holds no committed record"
            + (onlyPeriod ? " in that period; give a longer --since, or a later --until" : ""));
    headless = new ArrayList<>(fetcher.partitions());
  }

  @Override
  @Nullable TopicRecord next() throws TraceException {
    for (Backlog partition : headless) {
      TopicRecord record = fetcher.next(partition);
      if (record != null) {
        heads.add(new Head(record, partition));
      }
    }
    headless.clear();
    Head first = heads.poll();
    if (first == null) {
      return null;
    }
    headless.add(first.partition);

    return first.record;
  }
}
