package io.tidemark.reports.hypotheses;

import io.tidemark.reports.results.Results;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A hypothesis and what one run says of it.
 *
 * @param condition completes "holds only when", and is otherwise empty
 * @param evidence what was measured, a clause for each part of the claim
 */
public record Hypothesis(
    String id,
    String claim,
    String rule,
    Support support,
    String condition,
    List<String> evidence) {

  /**
   * A claim is as good as its weakest part. One that was measured only in part, and did not fail
   * there, is inconclusive.
   */
  static Hypothesis of(String id, String claim, String rule, List<Part> parts, String... remarks) {
    Support support =
        parts.stream().map(Part::support).min(Comparator.naturalOrder()).orElseThrow();
    boolean measured = parts.stream().anyMatch(part -> part.support() != Support.NOT_MEASURED);
    if (support == Support.NOT_MEASURED && measured) {
      support = Support.INCONCLUSIVE;
    }
    String condition =
        parts.stream()
            .map(Part::condition)
            .filter(words -> !words.isEmpty())
            .distinct()
            .collect(Collectors.joining(", and "));
    Stream<String> clauses =
        parts.stream()
            .filter(part -> measured)
            .map(part -> parts.size() > 1 ? part.judged() : part.measurement());
    return new Hypothesis(
        id,
        claim,
        rule,
        support,
        support == Support.HOLDS_ONLY_WHEN ? condition : "",
        Stream.concat(clauses, Arrays.stream(remarks).filter(r -> !r.isEmpty())).toList());
  }

  /** The support with its condition. */
  public String supportText() {
    return support.words(condition);
  }

  /** Judges what is commonly claimed for the strategies: H1 to H11, in order. */
  public static List<Hypothesis> judgeAll(Results results) {
    return List.of(
        CostClaims.referenceOperations(results),
        CostClaims.referenceCost(results),
        FidelityClaims.batchMaxIsEquivalent(results),
        CostClaims.samplingSaves(results),
        FidelityClaims.samplingIsGoodEnough(results),
        FidelityClaims.epochDelay(results),
        FidelityClaims.conditionalDelay(results),
        CostClaims.pipelineGains(results),
        HardwareClaims.twoPasses(results),
        HardwareClaims.coherence(results),
        HardwareClaims.relaxedOrdering(results));
  }
}
