package io.tidemark.reports.trace;

import io.tidemark.reports.table.Text;
import io.tidemark.workloads.trace.TraceColumns;
import java.util.List;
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
    @Nullable TraceColumns columns) {
  /** A source of which nothing more is known. */
  public TraceSource(
      String name,
      List<String> notes,
      List<String> warnings,
      long firstUntimedLine,
      long skippedRows,
      boolean hasArrivals,
      List<String> partitionNames) {
    this(name, notes, warnings, firstUntimedLine, skippedRows, hasArrivals, partitionNames, null);
  }

  /** For a sentence. */
  String partitionName(int partition) {
    return Text.oneLine(partitionNames.get(partition));
  }
}
