package io.tidemark.reports.trace;

import io.tidemark.reports.table.Text;
import io.tidemark.workloads.diagnose.Cause.Code;
import io.tidemark.workloads.diagnose.Diagnosis;
import io.tidemark.workloads.engine.EngineSettings;
import io.tidemark.workloads.replay.EngineOutcome;
import io.tidemark.workloads.replay.RecordOrder;
import io.tidemark.workloads.trace.TraceColumns;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where a report's records came from.
 *
 * @param notes what the reader assumed and skipped, a sentence each
 * @param warnings what the reader has likely misread
 * @param firstUntimedLine 0 if every record has a time
 * @param partitionNames by number; empty without a partition column
 * @param columns which were read; null if the records came from no {@code TraceReader}
 */
public record TraceSource(
    String name,
    List<String> notes,
    List<String> warnings,
    long firstUntimedLine,
    long skippedRows,
    boolean hasArrivals,
    List<String> partitionNames,
    @Nullable TraceColumns columns,
    Diagnosis diagnosis) {

  /** Returns a copy without the causes that the user has seen to: {@link Diagnosis#given}. */
  public TraceSource given(List<EngineSettings> jobs, RecordOrder order) {
    return with(diagnosis.given(jobs, order));
  }

  /** Returns a copy with the causes that the engines show: {@link Diagnosis#after}. */
  public TraceSource after(List<EngineOutcome> outcomes) {
    return with(diagnosis.after(outcomes));
  }

  private TraceSource with(Diagnosis other) {
    return new TraceSource(
        name,
        notes,
        warnings,
        firstUntimedLine,
        skippedRows,
        hasArrivals,
        partitionNames,
        columns,
        other);
  }

  /** Whether a cause accounts for rows that are far out of order. */
  boolean explainsDisorder() {
    return Stream.of(
            Code.NEWEST_FIRST,
            Code.WRONG_CLOCK,
            Code.NOT_IN_ARRIVAL_ORDER,
            Code.REWIND,
            Code.HIDDEN_PARTITIONS)
        .anyMatch(diagnosis::has);
  }

  /** For a sentence. */
  String partitionName(int partition) {
    return Text.oneLine(partitionNames.get(partition));
  }
}
