package io.tidemark.workloads.replay;

import java.util.List;
import java.util.Optional;

/**
 * How long after their end a job's windows closed. Immutable.
 *
 * @param windowsClosed at least 1, each key's counted apart
 */
public record ResultDelay(long windowsClosed, long p50Millis, long p99Millis) {
  static Optional<ResultDelay> of(long closed, List<Long> percentiles) {
    return closed == 0
        ? Optional.empty()
        : Optional.of(new ResultDelay(closed, percentiles.get(50), percentiles.get(99)));
  }

  /** Returns the outcome's, unless no window closed or too many were open to count. */
  public static Optional<ResultDelay> of(EngineOutcome outcome) {
    return outcome.windows().flatMap(counts -> of(counts.closed(), counts.delayPercentiles()));
  }
}
