package io.tidemark.reports.trace;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.tidemark.advisor.Obstacle;
import io.tidemark.advisor.Obstacles;
import io.tidemark.advisor.cause.Diagnosis;
import io.tidemark.core.text.Text;
import io.tidemark.simulator.Outcome;
import io.tidemark.simulator.Simulation;
import io.tidemark.simulator.engine.Deployment;
import io.tidemark.simulator.engine.Engine.Feature;
import io.tidemark.simulator.engine.Job;
import io.tidemark.simulator.fidelity.Fidelity;
import io.tidemark.simulator.loss.Target;
import io.tidemark.strategies.Strategies;
import io.tidemark.traces.Trace;
import java.util.List;
import java.util.Optional;

/**
 * Whether today's setting loses at most a share while it is live. A trace that cannot show that
 * does not pass. Immutable.
 *
 * @param lost with the records that a guard sets aside and the rows that were skipped
 * @param records the timed ones, and those rows
 */
public record Gate(Target target, long lost, long records, Optional<Obstacle> obstacle) {
  /** Judges the worst of these outcomes. For a job that drops nothing, late records count. */
  public static Gate of(
      Target target, Trace trace, Diagnosis diagnosis, Fidelity fidelity, List<Outcome> outcomes) {
    long lost = 0;
    Optional<Obstacle> obstacle = Optional.empty();
    Obstacles obstacles = new Obstacles(trace, diagnosis, target);
    for (Outcome live : outcomes) {
      long future = live.job().engine().has(Feature.FUTURE_GUARD) ? fidelity.future() : 0;
      long own =
          live.job().drops()
              ? lost(live, trace, diagnosis)
              : fidelity.strategy(Strategies.PER_RECORD).late();
      lost = Math.max(lost, own + future);
      obstacle = obstacle.or(() -> obstacles.toJudging(live));
    }
    long skipped = trace.skippedRows();
    return new Gate(target, lost + skipped, trace.timed() + skipped, obstacle);
  }

  /** Where the trace hides which partition is the slowest, any may be. */
  private static long lost(Outcome live, Trace trace, Diagnosis diagnosis) {
    Job apart = live.job().withMerge(Deployment.Merge.APART);
    return apart.engine().has(Feature.IDLE_TIMEOUT) && diagnosis.hidesOrder()
        ? Math.max(live.lost(), Simulation.run(trace, apart).lost())
        : live.lost();
  }

  /** Returns whether the share is shown to be met. */
  public boolean passes() {
    return isWithin() && obstacle.isEmpty();
  }

  private boolean isWithin() {
    return lost <= target.allowedOf(records);
  }

  String verdict() {
    String share = Text.percent(target.share());
    if (isWithin() && obstacle.isPresent()) {
      return "Failed: the trace cannot show that at most "
          + share
          + " is lost. "
          + obstacle.get().message();
    }
    String verdict =
        passes()
            ? "Passed: %s of %s lost, which is within %s."
            : "Failed: %s of %s lost, which is over %s.";
    return verdict.formatted(Text.part(lost, records), Text.count(records, "record"), share);
  }

  void fill(ObjectNode json) {
    json.put("targetMet", passes())
        .put("maxLate", target.share())
        .put("allowedLate", target.allowedOf(records))
        .put("lost", lost);
    obstacle.ifPresent(why -> json.put("obstacle", why.describe()));
  }
}
