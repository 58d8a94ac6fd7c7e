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
final class Merge implements Feed {
  private record Head(TopicRecord record, Backlog partition) {}

  private final Fetcher fetcher;
  private final PriorityQueue<Head> heads =
      new PriorityQueue<>(
          Comparator.<Head>comparingLong(head -> head.record.brokerTime)
              .thenComparingInt(head -> head.record.partition)
              .thenComparing(head -> head.record.topic));
  private final List<Backlog> headless;
  private final boolean onlyPeriod;

  Merge(Fetcher fetcher, boolean onlyPeriod) {
    this.fetcher = fetcher;
    headless = new ArrayList<>(fetcher.partitions());
    this.onlyPeriod = onlyPeriod;
  }

  @Override
  public @Nullable TopicRecord next() throws TraceException {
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

  @Override
  public Fetcher fetcher() {
    return fetcher;
  }

  @Override
  public boolean isLive() {
    return false;
  }

  @Override
  public String whyEmpty() {
    return onlyPeriod
        ? "the topic holds no committed record in that period; give a longer --since, or a later --until"
        : "the topic holds no committed record";
  }

  @Override
  public void close() {
    fetcher.close();
  }
}
