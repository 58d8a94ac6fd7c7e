package io.tidemark.advisor.snippet;

import io.tidemark.advisor.cause.Guard;
import io.tidemark.simulator.engine.Job;
import io.tidemark.simulator.window.Windows;
import io.tidemark.traces.column.TimeNotation;
import io.tidemark.traces.column.TraceColumn;
import io.tidemark.traces.column.TraceColumns;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Everything that a prediction relied on. Its minAdvance is 0. Immutable.
 *
 * @param job one that drops nothing for advice on late records alone
 * @param partitionNames empty without a partition column
 * @param inputs how many partitions each input has
 * @param guards a record that any of them matches is treated as one without a time
 */
public record AdvisedJob(
    Job job,
    TraceColumns columns,
    List<String> partitionNames,
    List<Integer> inputs,
    List<Guard> guards) {
  @Nullable Windows windows() {
    return job.windows();
  }

  long boundMillis() {
    return job.boundMillis();
  }

  long idleTimeoutMillis() {
    return job.idleTimeoutMillis();
  }

  long allowedLatenessMillis() {
    return job.allowedLatenessMillis();
  }

  long emitIntervalMillis() {
    return Math.max(0, job.emitIntervalMillis());
  }

  /**
   * Whether the user asked for a watermark after every record. Without arrival times that is only
   * assumed, and a tick loses no more.
   */
  boolean emitsEagerly() {
    return emitIntervalMillis() == 0 && (columns.arrival() != null || !job.drops());
  }

  /** Flink's, which also runs its idle timers. */
  long watermarkIntervalMillis() {
    return emitIntervalMillis() == 0 ? 200 : emitIntervalMillis();
  }

  int partitions() {
    return Math.max(1, partitionNames.size());
  }

  /** With more source tasks than this, one of some input would have no split. */
  int mostTasks() {
    return Collections.min(inputs);
  }

  TimeField time() {
    return TimeField.of(columns.time(), columns.notation(), "event_millis");
  }

  boolean guardsByArrival() {
    return guards.stream()
        .anyMatch(guard -> guard instanceof Guard.Ahead || guard instanceof Guard.Behind);
  }

  /** Null unless a guard compares with it, and where the job's own clock must stand for it. */
  @Nullable TimeField arrival() {
    TraceColumn arrival = columns.arrival();
    TimeNotation notation = columns.arrivalNotation();
    return arrival == null
            || arrival.origin() == TraceColumn.Origin.CLOCK
            || notation == null
            || !guardsByArrival()
        ? null
        : TimeField.of(arrival, notation, "arrival_millis");
  }

  @Nullable FieldPath key() {
    return columns.key() == null ? null : FieldPath.of(columns.key());
  }

  @Nullable FieldPath partition() {
    return columns.partition() == null ? null : FieldPath.of(columns.partition());
  }

  /** The arrival as a target with a parser of its own can read it. */
  @Nullable TimeField arrival(UnaryOperator<TimeField> readable) {
    TimeField arrival = arrival();
    return arrival == null ? null : readable.apply(arrival);
  }

  /** A name for a computed column, which no column of the job has in any case. */
  String freshName(String purpose) {
    Set<String> taken = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    Stream<TraceColumn> senders =
        guards.stream().map(guard -> guard instanceof Guard.Sender sender ? sender.column() : null);
    Stream.concat(
            senders,
            Stream.of(columns.time(), columns.arrival(), columns.partition(), columns.key()))
        .filter(Objects::nonNull)
        .forEach(column -> taken.add(FieldPath.of(column).top()));
    String name = "tidemark_" + purpose;
    while (taken.contains(name)) {
      name += "_";
    }
    return name;
  }
}
