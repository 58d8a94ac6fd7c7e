package io.tidemark.advisor;

import io.tidemark.advisor.cause.Diagnosis;
import io.tidemark.advisor.cause.WrongClocks;
import io.tidemark.advisor.snippet.Snippet;
import io.tidemark.core.block.Records;
import io.tidemark.simulator.loss.Bound;
import io.tidemark.simulator.loss.Target;
import io.tidemark.traces.Trace;
import java.util.List;
import java.util.Optional;

/**
 * What an {@link Advisor} found. Every figure is for a minAdvance of 0. Immutable.
 *
 * @param answer the job to run, and what it does to the trace
 * @param asGiven the job that was asked about, if the answer differs from it in more than the bound
 * @param setAside the records that the answer counts as having no time, and not as lost
 * @param outOfOrder records behind the greatest time before them in their partition
 * @param curve late records against the bound, without those that are set aside
 * @param diagnosis the causes of what the trace shows
 * @param snippets the answer as code to paste; empty if no bound is within the share
 */
public record Advice(
    Target target,
    Setting answer,
    Optional<Setting> asGiven,
    Optional<WrongClocks> setAside,
    long outOfOrder,
    long maxDisorderMillis,
    List<Bound> curve,
    Diagnosis diagnosis,
    List<Snippet> snippets) {

  /** Returns the trace's records as the answer's job gets them. */
  public Records records(Trace trace) {
    return setAside.map(wrong -> wrong.setAsideIn(trace)).orElse(trace);
  }
}
