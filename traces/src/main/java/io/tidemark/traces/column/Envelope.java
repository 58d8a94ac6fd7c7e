package io.tidemark.traces.column;

import io.tidemark.traces.column.TraceColumn.Origin;
import io.tidemark.traces.source.Rows;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Tells what Kafka knows of a record from what its producer wrote, in a topic or a dump of one. */
final class Envelope {
  /** The fields of rpk, and of Spark's Kafka source. */
  private static final List<String> FIELDS = List.of("topic", "partition", "offset", "timestamp");

  private static final Pattern PARTITION = Pattern.compile("(?i)(.*)partition(?:[ _]?id)?");

  private final Rows source;
  private final int timestamp;

  Envelope(Rows source) {
    this.source = source;
    List<String> names = source.columns();
    timestamp =
        source
            .timeColumn()
            .map(names::indexOf)
            .orElse(names.containsAll(FIELDS) ? names.indexOf("timestamp") : -1);
  }

  /**
   * Returns the column that names the topic beside a column of Kafka's partitions, such as {@code
   * kafka.topic} beside {@code kafka.partition}. Either column is -1 if there is none.
   */
  static int topicColumn(List<String> columns, int partitionColumn) {
    Matcher name = PARTITION.matcher(partitionColumn < 0 ? "" : columns.get(partitionColumn));
    if (!name.matches()) {
      return -1;
    }
    String topic = name.group(1) + "topic";
    return IntStream.range(0, columns.size())
        .filter(column -> columns.get(column).equalsIgnoreCase(topic))
        .findFirst()
        .orElse(-1);
  }

  boolean isKafka() {
    return timestamp >= 0;
  }

  TraceColumn describe(int column) {
    String name = source.columns().get(column);
    List<String> path = source.path(column);
    Origin origin = column == timestamp ? Origin.KAFKA_TIMESTAMP : origin(path.get(0));
    boolean inside = origin == Origin.KAFKA_KEY || origin == Origin.KAFKA_VALUE;
    return new TraceColumn(name, inside ? path.subList(1, path.size()) : path, origin);
  }

  private Origin origin(String field) {
    if (!isKafka()) {
      return Origin.ROW;
    }
    return switch (field) {
      case "key" -> Origin.KAFKA_KEY;
      case "value", "payload" -> Origin.KAFKA_VALUE;
      case "topic", "partition", "offset", "headers", "broker", "tstype", "timestampType" ->
          Origin.KAFKA_METADATA;
      default -> Origin.ROW;
    };
  }
}
