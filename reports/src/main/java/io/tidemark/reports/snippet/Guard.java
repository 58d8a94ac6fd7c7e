package io.tidemark.reports.snippet;

/** Provisional. */
public record Guard(long maxAheadMillis, long maxBehindMillis) {}
