package io.tidemark.advisor;

import io.tidemark.advisor.cause.Diagnosis;
import io.tidemark.advisor.cause.Finding;
import io.tidemark.advisor.cause.WrongClocks;
import io.tidemark.advisor.snippet.Snippet;
import io.tidemark.core.block.Records;
import io.tidemark.simulator.CatchUp;
import io.tidemark.simulator.loss.Bound;
import io.tidemark.simulator.loss.Target;
import io.tidemark.traces.Trace;
import java.util.List;
import java.util.Optional;

/**
 * What an {@link Advisor} found: an answer, or why there is none. Every figure is for a minAdvance
 * of 0. Immutable.
 *
 * @param answer the job to run, and what it does to the trace; empty if the trace cannot support a
 *     bound
 * @param obstacle why the target is not met. Beside an answer, that one holds only while the job is
 *     live
 * @param asGiven the job that was asked about, if the answer differs from it in more than the bound
 * @param setAside the records that the answer's guards take for untimed. They count as lost
 * @param inFlinkSql what catching up loses with Flink's own idleness, if the answer needs
 *     Tidemark's
 * @param outOfOrder records behind the greatest time before them in their partition
 * @param curve late records against the bound, without those that are set aside
 * @param diagnosis the causes of what the trace shows
 * @param snippets the answer as code to paste
 */
public record Advice(
    Target target,
    Optional<Setting> answer,
    Optional<Obstacle> obstacle,
    Optional<Setting> asGiven,
    Optional<WrongClocks> setAside,
    Optional<CatchUp> inFlinkSql,
    long outOfOrder,
    long maxDisorderMillis,
    List<Bound> curve,
    Diagnosis diagnosis,
    List<Snippet> snippets) {

  /** Returns the trace's records as the answer's job gets them. */
  public Records records(Trace trace) {
    return setAside.map(wrong -> wrong.setAsideIn(trace)).orElse(trace);
  }

  /** Returns whether the answer has already seen to this cause. */
  public boolean mends(Finding finding) {
    return answer.isPresent()
        && switch (finding.code()) {
          case WRONG_CLOCK -> setAside.isPresent();
          case SILENT_PARTITION -> answer.get().job().idleTimeoutMillis() > 0;
          case REPARTITION -> true;
          default -> false;
        };
  }
}
