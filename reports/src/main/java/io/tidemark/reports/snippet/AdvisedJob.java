package io.tidemark.reports.snippet;

import io.tidemark.workloads.engine.EngineSettings;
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
 * @param guard null if no record is set aside
 */
public record AdvisedJob(
    @Nullable EngineSettings engine,
    long boundMillis,
    TraceColumns columns,
    List<String> partitionNames,
    @Nullable Guard guard) {

  /**
   * Copies the names.
   *
   * @throws IllegalArgumentException if the bound is negative
   */
  public AdvisedJob {
    if (boundMillis < 0) {
      throw new IllegalArgumentException("the bound must not be negative: " + boundMillis);
    }
    partitionNames = List.copyOf(partitionNames);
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

  /** What the guard compares with: null for the job's own clock. */
  @Nullable TimeField arrival() {
    TraceColumn arrival = columns.arrival();
    return guard == null || arrival == null
        ? null
        : TimeField.of(arrival, columns.notation(), "arrival_millis");
  }

  @Nullable FieldPath key() {
    return columns.key() == null ? null : FieldPath.of(columns.key());
  }

  @Nullable FieldPath partition() {
    return columns.partition() == null ? null : FieldPath.of(columns.partition());
  }
}
