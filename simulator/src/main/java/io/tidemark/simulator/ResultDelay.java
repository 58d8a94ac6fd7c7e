package io.tidemark.simulator;

import java.util.Optional;

/**
 * How long after their end a job's windows closed. Immutable.
 *
 * @param windowsClosed at least 1, each key's counted apart
 * @param settledP99Millis without the windows that waited for the job to start
 */
public record ResultDelay(
    long windowsClosed, long p50Millis, long p99Millis, long settledP99Millis) {

  /** Returns the outcome's, unless no window closed or too many were open to count. */
  public static Optional<ResultDelay> of(Outcome outcome) {
    return outcome
        .windows()
        .filter(counts -> counts.closed() > 0)
        .map(
            counts ->
                new ResultDelay(
                    counts.closed(),
                    counts.delayPercentiles().get(50),
                    counts.delayPercentiles().get(99),
                    counts.settledPercentiles().get(99)));
  }
}
