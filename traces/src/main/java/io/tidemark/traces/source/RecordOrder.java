package io.tidemark.traces.source;

/** The order in which a trace gives its records. */
public enum RecordOrder {
  /** As they were read. */
  FILE,

  /** The partitions merged by arrival time, each keeping its own order. */
  ARRIVAL,
  /** The same by event time, which is all that Kafka shows if its producers stamp that. */
  TIME
}
