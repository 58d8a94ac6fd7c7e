package io.tidemark.reports.snippet;

import io.tidemark.workloads.diagnose.Guard;
import io.tidemark.workloads.engine.EngineSettings;
import io.tidemark.workloads.trace.TimeNotation;
import io.tidemark.workloads.trace.TraceColumn;
import io.tidemark.workloads.trace.TraceColumns;
import io.tidemark.workloads.window.Windows;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Everything that a prediction relied on. Its minAdvance is 0. Immutable.
 *
 * @param engine null for advice on late records alone
 * @param partitionNames empty without a partition column
 * @param guards a record that any of them matches is treated as one without a time
 */
public record AdvisedJob(
    @Nullable EngineSettings engine,
    long boundMillis,
    TraceColumns columns,
    List<String> partitionNames,
    List<Guard> guards) {

  /**
   * Copies the lists.
   *
   * @throws IllegalArgumentException if the bound is negative
   */
  public AdvisedJob {
    if (boundMillis < 0) {
      throw new IllegalArgumentException("the bound must not be negative: " + boundMillis);
    }
    partitionNames = List.copyOf(partitionNames);
    guards = List.copyOf(guards);
  }

  @Nullable Windows windows() {
    return engine == null ? null : engine.windows();
  }

  long idleTimeoutMillis() {
    return engine == null ? 0 : engine.idleTimeoutMillis();
  }

  long allowedLatenessMillis() {
    return engine == null ? 0 : engine.allowedLatenessMillis();
  }

  /** Late records are counted against a watermark that follows each record. */
  long emitIntervalMillis() {
    return engine == null ? 0 : engine.emitIntervalMillis();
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
    return arrival == null || notation == null || !guardsByArrival()
        ? null
        : TimeField.of(arrival, notation, "arrival_millis");
  }

  @Nullable FieldPath key() {
    return columns.key() == null ? null : FieldPath.of(columns.key());
  }

  @Nullable FieldPath partition() {
    return columns.partition() == null ? null : FieldPath.of(columns.partition());
  }
}
