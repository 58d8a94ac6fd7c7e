package io.tidemark.connectors.kafka;

import io.tidemark.traces.source.TraceException;
import org.jspecify.annotations.Nullable;

/** A topic's records in one order. An instance belongs to one thread. */
interface Feed extends AutoCloseable {
  Fetcher fetcher();

  /** Returns null at the end. */
  @Nullable TopicRecord next() throws TraceException;

  /** Whether the records come as they arrive. */
  boolean isLive();

  /** Says why there was no record, and what to do. */
  String whyEmpty();

  @Override
  void close();
}
