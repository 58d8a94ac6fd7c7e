package io.tidemark.reports.trace;

import io.tidemark.workloads.advise.Advice;
import io.tidemark.workloads.diagnose.Suspects;
import java.util.Optional;

/**
 * What advise recommends where the bound for the trace and options as given is no use: a guard, an
 * idle timeout, or a watermark after each record. Immutable.
 *
 * @param setAside the records that the advice and the fit count as having no time
 */
public record Remedy(Optional<Suspects> setAside, Advice advice, Fit fit) {

  /**
   * Returns the fit behind a remedy's guard, if it has one. What the guarded records did to the
   * windows and the clock is then no longer a cause of its own.
   */
  public static Optional<Fit> guardedFit(Optional<Remedy> remedy) {
    return remedy.filter(r -> r.setAside().isPresent()).map(Remedy::fit);
  }

  /** Ends the sentence "Set aside ...". Some wrong clocks cannot be told by a rule. */
  static String describe(Suspects rows) {
    return rows.guards().isEmpty() ? "the records with a wrong clock" : rows.describeGuards();
  }
}
