package io.tidemark.advisor.snippet;

import static java.util.stream.Collectors.joining;

import io.tidemark.traces.column.TraceColumn;
import io.tidemark.traces.column.TraceColumn.Origin;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.BinaryOperator;

/**
 * Where a job's record has a column of the trace. A Kafka payload's fields are the record's own.
 *
 * @param steps at least one
 * @param inElements whether the trace has it in the elements of an array, each of which is a record
 */
record FieldPath(List<String> steps, Origin origin, boolean inElements) {

  static FieldPath of(TraceColumn column) {
    List<String> path = column.path();
    int star = path.size() > 1 ? path.lastIndexOf("*") : -1;
    List<String> steps = new ArrayList<>(path.subList(star + 1, path.size()));
    if (column.origin() == Origin.KAFKA_KEY && star < 0) {
      steps.add(0, "key");
    } else if (column.origin() == Origin.KAFKA_TIMESTAMP) {
      steps = List.of("timestamp");
    } else if (steps.isEmpty()) {
      steps.add(column.origin() == Origin.KAFKA_VALUE || star >= 0 ? "value" : column.name());
    }
    return new FieldPath(List.copyOf(steps), column.origin(), star >= 0);
  }

  String top() {
    return steps.get(0);
  }

  boolean isKafkaTimestamp() {
    return origin == Origin.KAFKA_TIMESTAMP;
  }

  /** Takes each step from the top field down, by a name or by a position in an array from 0. */
  String descend(
      String top, BinaryOperator<String> field, BiFunction<String, Integer, String> element) {
    String reached = top;
    for (String step : steps.subList(1, steps.size())) {
      reached =
          step.matches("0|[1-9]\\d{0,2}")
              ? element.apply(reached, Integer.valueOf(step))
              : field.apply(reached, step);
    }
    return reached;
  }

  /** For a comment. */
  String describe(Listing out) {
    String path = steps.stream().map(out::quote).collect(joining("."));
    return path
        + switch (origin) {
          case ROW, CLOCK, KAFKA_VALUE -> "";
          case FILE_PATH -> " (from the path of the file)";
          case KAFKA_TIMESTAMP -> " (the timestamp of the Kafka record)";
          case KAFKA_METADATA -> " (from the Kafka record)";
          case KAFKA_KEY -> " (from the key of the Kafka record)";
        };
  }
}
