package io.tidemark.reports.hypotheses;

import io.tidemark.core.text.Text;
import io.tidemark.jmh.results.Names;
import io.tidemark.reports.results.Results;
import io.tidemark.reports.results.Slice;
import io.tidemark.reports.stats.Interval;
import io.tidemark.reports.stats.Measure;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** H8: what a cheaper strategy does for a pipeline that has real work to do. */
final class ThroughputClaim {
  private record Claim(String strategy, double least, double most) {}

  private static final List<Claim> CLAIMS =
      List.of(new Claim(Names.BATCH_MAX, 0.02, 0.05), new Claim(Names.SAMPLED, 0.05, 0.10));
  private static final double LEAST_WORK_MICROS = 100;
  private static final double MOST_WORK_MICROS = 200;
  private static final int BATCH = 1000;

  private ThroughputClaim() {}

  static Hypothesis judge(Results results) {
    List<Part> parts = new ArrayList<>();
    Optional<Slice> costs = CostClaims.orderedBatch(results);
    Optional<Interval> ceiling =
        costs
            .flatMap(slice -> slice.cost(Names.REFERENCE))
            .map(cost -> cost.interval().map(nanos -> nanos / BATCH / (LEAST_WORK_MICROS * 1000)));
    List<String> remarks = new ArrayList<>();
    if (ceiling.isPresent()) {
      String words =
          "a strategy that cost nothing would gain at most "
              + ceiling.get().text(Text::percent)
              + " at 100 µs";
      // A high ceiling only leaves the claim possible, so it is no evidence for it.
      if (CLAIMS.stream().anyMatch(claim -> ceiling.get().high() < claim.least())) {
        parts.add(Part.fact(words, false));
      } else {
        remarks.add(words);
      }
    }
    CLAIMS.forEach(claim -> parts.add(measuredGain(results, claim)));
    costs.ifPresent(slice -> CLAIMS.forEach(claim -> remarks.add(workNeeded(slice, claim))));
    return Hypothesis.of(
        "H8",
        "with 100-200 µs of work a record, batch-max raises throughput by 2-5%, sampled by 5-10%",
        "The interval of each gain through the pipeline, at 100 and 200 µs, lies in its claimed"
            + " range. The claim also fails if per-record's whole cost is a smaller share of 100 µs"
            + " than a claimed gain.",
        parts,
        remarks.toArray(String[]::new));
  }

  private static Part measuredGain(Results results, Claim claim) {
    Map<String, Part> cases = new LinkedHashMap<>();
    for (Slice slice : results.grid(Names.PIPELINE).sortedBy("workMicros").slices()) {
      double work = slice.number("workMicros");
      Optional<Measure> speedUp = slice.speedUp(claim.strategy(), Names.REFERENCE);
      if (work >= LEAST_WORK_MICROS && work <= MOST_WORK_MICROS && speedUp.isPresent()) {
        Interval gain = speedUp.get().interval().map(ratio -> ratio - 1);
        String at = Text.number(work) + " µs";
        cases.put(
            "the work is " + at,
            Part.range(gain.text(Text::change) + " at " + at, gain, claim.least(), claim.most()));
      }
    }
    return Part.cases(claim.strategy() + "'s gain in the pipeline", cases);
  }

  /** Solves (work + reference) / (work + own) = 1 + gain for the work. */
  private static String workNeeded(Slice slice, Claim claim) {
    double reference = slice.cost(Names.REFERENCE).map(Measure::value).orElse(Double.NaN) / BATCH;
    double own = slice.cost(claim.strategy()).map(Measure::value).orElse(Double.NaN) / BATCH;
    double most = (reference - own) / claim.least() - own;
    double least = Math.max(0, (reference - own) / claim.most() - own);
    if (Double.isNaN(most)) {
      return "";
    }
    return most <= 0
        ? claim.strategy() + " would reach its gain at no amount of work"
        : "%s would reach its gain at %s to %s ns of work a record"
            .formatted(claim.strategy(), Text.number(least), Text.number(most));
  }
}
