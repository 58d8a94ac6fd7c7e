package io.tidemark.reports.trace;

import java.util.List;

/**
 * Where a report's records came from.
 *
 * @param notes what the reader assumed and skipped, a sentence each
 * @param partitionNames by number; empty without a partition column
 */
public record TraceSource(
    String name,
    List<String> notes,
    long skippedRows,
    boolean hasArrivals,
    List<String> partitionNames) {}
