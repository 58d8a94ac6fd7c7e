package io.tidemark.traces.column;

import io.tidemark.traces.column.TraceColumn.Origin;
import io.tidemark.traces.source.ColumnNames;
import io.tidemark.traces.source.Rows;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Tells what Kafka knows of a record from what its producer wrote, in a topic or a dump of one. */
final class Envelope {
  private static final Pattern PARTITION = Pattern.compile("(?i)(.*)partition(?:[ _]?id)?");

  private final Rows source;

  // Each is -1 if there is none, and all are in a source that is not Kafka's.
  final int timestamp;
  final int partition;
  final int offset;

  Envelope(Rows source) {
    this.source = source;
    List<String> names = source.columns();
    // The table that reserves a column is a log with #fields.
    int reserved = source.isTable() ? -1 : source.timeColumn().map(names::indexOf).orElse(-1);
    boolean kafka = reserved >= 0 || (find("partition") >= 0 && find("offset") >= 0);
    timestamp = reserved >= 0 || !kafka ? reserved : find("timestamp");
    partition = kafka ? find("partition") : -1;
    offset = partition >= 0 ? find("offset") : -1;
  }

  private int find(String name) {
    return indexOf(source.columns(), column -> ColumnNames.same(column, name));
  }

  private static int indexOf(List<String> names, Predicate<String> wanted) {
    return names.stream().filter(wanted).findFirst().map(names::indexOf).orElse(-1);
  }

  /**
   * Returns the column that names the topic beside a column of Kafka's partitions, such as {@code
   * kafka.topic} beside {@code kafka.partition}. Either column is -1 if there is none.
   */
  static int topicColumn(List<String> columns, int partitionColumn) {
    Matcher name = PARTITION.matcher(partitionColumn < 0 ? "" : columns.get(partitionColumn));
    return name.matches() ? indexOf(columns, (name.group(1) + "topic")::equalsIgnoreCase) : -1;
  }

  boolean isKafka() {
    return timestamp >= 0 || partition >= 0;
  }

  TraceColumn describe(int column) {
    String name = source.columns().get(column);
    List<String> path = source.path(column);
    Origin origin =
        column == timestamp
            ? Origin.KAFKA_TIMESTAMP
            : source.arrivalColumn().equals(Optional.of(name)) ? Origin.CLOCK : origin(path.get(0));
    boolean inside = origin == Origin.KAFKA_KEY || origin == Origin.KAFKA_VALUE;
    return new TraceColumn(name, inside ? path.subList(1, path.size()) : path, origin);
  }

  private Origin origin(String field) {
    if (timestamp < 0) {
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
