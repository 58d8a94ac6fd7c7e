package io.tidemark.reports.trace;

import io.tidemark.workloads.advise.Advice;
import io.tidemark.workloads.advise.EngineAdvice;
import io.tidemark.workloads.advise.Trust;
import io.tidemark.workloads.replay.EngineOutcome;
import java.util.List;
import java.util.Optional;

/**
 * The bound that advise arrived at, for a job's windows or else for late records. Immutable.
 *
 * @param bound with the records that it makes late, whether or not a window loses them
 * @param today the bound in use, if one was given
 */
public record Fit(
    Advice.Bound bound, Trust trust, Optional<Advice.Bound> today, Optional<EngineAdvice> engine) {

  /** Returns whether the bound is within the share that was asked for. */
  public boolean meetsTarget() {
    return engine.map(EngineAdvice::meetsTarget).orElse(true);
  }

  long millis() {
    return bound.maxLatenessMillis();
  }

  /** Returns what the job did at this bound: one outcome, or none without a job. */
  public List<EngineOutcome> outcomes() {
    return engine.flatMap(EngineAdvice::outcome).stream().toList();
  }

  boolean clockStands() {
    return engine.filter(EngineAdvice::clockStands).isPresent();
  }
}
