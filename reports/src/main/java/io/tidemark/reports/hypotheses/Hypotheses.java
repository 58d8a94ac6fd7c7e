package io.tidemark.reports.hypotheses;

import io.tidemark.reports.results.Results;
import java.util.List;

/** Judges what is commonly claimed for the strategies. */
public final class Hypotheses {
  private Hypotheses() {}

  /** H1 to H11, in order. */
  public static List<Hypothesis> judge(Results results) {
    return List.of(
        CostClaims.referenceOperations(results),
        CostClaims.referenceCost(results),
        FidelityClaims.batchMaxIsEquivalent(results),
        CostClaims.samplingSaves(results),
        FidelityClaims.samplingIsGoodEnough(results),
        FidelityClaims.epochDelay(results),
        FidelityClaims.conditionalDelay(results),
        ThroughputClaim.judge(results),
        HardwareClaims.twoPasses(results),
        HardwareClaims.coherence(results),
        HardwareClaims.relaxedOrdering(results));
  }
}
