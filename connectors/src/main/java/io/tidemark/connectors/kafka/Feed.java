package io.tidemark.connectors.kafka;

import io.tidemark.traces.source.TraceException;
import org.jspecify.annotations.Nullable;

/** A topic's records in one order. An instance belongs to one thread. */
abstract class Feed implements AutoCloseable {
  final Fetcher fetcher;

  /** Says why there was no record, and what to do. */
  final String whyEmpty;

  Feed(Fetcher fetcher, String whyEmpty) {
    this.fetcher = fetcher;
    this.whyEmpty = whyEmpty;
  }

  /** Returns null at the end. */
  abstract @Nullable TopicRecord next() throws TraceException;

  @Override
  public void close() {
    fetcher.close();
  }
}
