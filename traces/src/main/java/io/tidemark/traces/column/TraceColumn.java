package io.tidemark.traces.column;

import java.util.List;

/**
 * One column of a trace, and where a job would find it. Immutable.
 *
 * @param name as the options take it; {@code date+clock} for a time in several columns
 * @param path the steps to a nested field, from where the origin says. A name with a dot in it is
 *     one step. It is empty for a whole Kafka key or value, and {@code *} is each element.
 */
public record TraceColumn(String name, List<String> path, Origin origin) {
  /** What a column is part of. */
  public enum Origin {
    /** A row that shows no sign of Kafka. */
    ROW,
    /** The path of the file. */
    FILE_PATH,
    /** The reader's own clock, when it got the record. */
    CLOCK,
    /** Kafka's own timestamp of the record. */
    KAFKA_TIMESTAMP,
    /** Something else that Kafka knows of the record, such as its partition. */
    KAFKA_METADATA,
    /** The key of a Kafka record. */
    KAFKA_KEY,
    /** The payload of a Kafka record. */
    KAFKA_VALUE
  }

  /** Copies the path. */
  public TraceColumn {
    path = List.copyOf(path);
  }

  /** Returns a column at the top of a plain row. */
  public static TraceColumn named(String name) {
    return new TraceColumn(name, List.of(name), Origin.ROW);
  }
}
