package io.tidemark.advisor.snippet;

import io.tidemark.advisor.cause.Guard;
import io.tidemark.traces.column.TraceColumn;
import io.tidemark.traces.column.TraceColumns;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Names for computed columns. */
final class FreshNames {
  private FreshNames() {}

  /** One that a table is unlikely to have, and that no column of the job has in any case. */
  static String of(String purpose, AdvisedJob job) {
    TraceColumns columns = job.columns();
    Stream<TraceColumn> senders =
        job.guards().stream()
            .filter(Guard.Sender.class::isInstance)
            .map(guard -> ((Guard.Sender) guard).column());
    List<String> taken =
        Stream.concat(
                senders,
                Stream.of(columns.time(), columns.arrival(), columns.partition(), columns.key()))
            .filter(Objects::nonNull)
            .map(column -> FieldPath.of(column).top())
            .toList();
    String name = "tidemark_" + purpose;
    while (taken.stream().anyMatch(name::equalsIgnoreCase)) {
      name += "_";
    }
    return name;
  }
}
