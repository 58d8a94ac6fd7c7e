package io.tidemark.jmh.results;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.tidemark.simulator.tradeoff.LateAgainstLag;
import io.tidemark.simulator.tradeoff.Tradeoff;

/** Loss against delay on one stream: a workload from one seed, or the recording. */
public record StreamTradeoff(String workload, long seed, @JsonUnwrapped Tradeoff figures) {
  /** The size of the tumbling windows on a generated stream. A recording has none. */
  public static final long WINDOW_MILLIS = 1000;

  /** The same at the one target of 1%, on the first seed. */
  public record AtOneTarget(String workload, @JsonUnwrapped LateAgainstLag figures) {}
}
