package io.tidemark.reports.results;

import io.tidemark.jmh.results.StoredRun;

/** What a strategy does for one batch of 1,000 ordered records, counted outside the timed code. */
public record Operations(
    String strategy,
    double updates,
    double advances,
    double managerCalls,
    double atomicOperations,
    double readModifyWrites) {

  static Operations of(StoredRun.Operations stored) {
    return new Operations(
        stored.strategy(),
        stored.updates(),
        stored.advances(),
        stored.managerCalls(),
        stored.atomicOperations(),
        stored.readModifyWrites());
  }
}
