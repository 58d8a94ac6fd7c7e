package io.tidemark.reports.hypotheses;

import io.tidemark.core.text.Text;
import io.tidemark.jmh.results.Defaults;
import io.tidemark.jmh.results.Names;
import io.tidemark.jmh.results.RunResult.Operations;
import io.tidemark.reports.results.Results;
import io.tidemark.reports.results.Slice;
import io.tidemark.reports.stats.Interval;
import io.tidemark.reports.stats.Measure;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;

/** H1, H2, H4 and H8: counts and costs for a batch of 1,000 ordered records. */
final class CostClaims {
  private record Gain(String strategy, double least, double most) {}

  private static final List<Gain> GAINS =
      List.of(new Gain(Names.BATCH_MAX, 0.02, 0.05), new Gain(Names.SAMPLED, 0.05, 0.10));
  private static final double LEAST_WORK_MICROS = 100;
  private static final double MOST_WORK_MICROS = 200;
  private static final int BATCH = 1000;

  private CostClaims() {}

  /** The setting that the claims are made for. */
  private static Optional<Slice> orderedBatch(Results results) {
    return results.grid(Names.BATCH_COST).at(Defaults.PARAMS, Names.LATE_RATE, "0");
  }

  /** NaN if the strategy's operations were not counted. */
  static double counted(Results results, String strategy, ToDoubleFunction<Operations> figure) {
    return results.operationsOf(strategy).map(figure::applyAsDouble).orElse(Double.NaN);
  }

  static Hypothesis referenceOperations(Results results) {
    double updates = counted(results, Names.REFERENCE, Operations::updates);
    double atomics = counted(results, Names.REFERENCE, Operations::atomicOperations);
    double advances = counted(results, Names.REFERENCE, Operations::advances);
    return Hypothesis.of(
        "H1",
        "per-record makes 1,000 updates and 4,000-5,000 atomic operations, and only 5-10 updates"
            + " move W",
        "Each count lies in its claimed range.",
        List.of(
            Part.count(updates, "updates", 1000, 1000),
            Part.count(atomics, "atomic operations", 4000, 5000),
            Part.count(advances, "updates that move W", 5, 10)));
  }

  static Hypothesis referenceCost(Results results) {
    return Hypothesis.of(
        "H2",
        "per-record costs 20-25 µs a batch",
        "The interval of the cost lies in the claimed range.",
        List.of(micros(results, Names.REFERENCE, 20, 25)));
  }

  static Hypothesis samplingSaves(Results results) {
    double callsBefore = counted(results, Names.REFERENCE, Operations::managerCalls);
    double calls = counted(results, Names.SAMPLED, Operations::managerCalls);
    double atomicsLeft =
        counted(results, Names.SAMPLED, Operations::atomicOperations)
            / counted(results, Names.REFERENCE, Operations::atomicOperations);
    Part cheaper =
        orderedBatch(results)
            .flatMap(slice -> slice.speedUp(Names.SAMPLED, Names.REFERENCE))
            .map(Measure::interval)
            .map(r -> Part.range(r.text() + " times cheaper", r, 10, Double.POSITIVE_INFINITY))
            .orElse(Part.missing("the ratio of costs"));
    return Hypothesis.of(
        "H4",
        "sampled cuts 2,000 manager calls to 101, atomic operations by 75% or more, and is 10 times"
            + " cheaper (2-3 µs)",
        "per-record makes at least 2,000 calls and sampled at most 101; atomic operations fall by"
            + " at least 75%; the ratio's interval lies at or above 10, and the cost's in 2-3 µs.",
        List.of(
            Part.count(callsBefore, "manager calls before", 2000, Double.POSITIVE_INFINITY),
            Part.count(calls, "after", 0, 101),
            Part.count(100 * (1 - atomicsLeft), "percent fewer atomic operations", 75, 100),
            cheaper,
            micros(results, Names.SAMPLED, 2, 3)));
  }

  private static Part micros(Results results, String strategy, double low, double high) {
    return orderedBatch(results)
        .flatMap(slice -> slice.cost(strategy))
        .map(cost -> cost.interval().map(nanos -> nanos / 1000))
        .map(cost -> Part.range(cost.text() + " µs a batch", cost, low, high))
        .orElse(Part.missing("the cost"));
  }

  /** What a cheaper strategy does for a pipeline that has real work to do. */
  static Hypothesis pipelineGains(Results results) {
    List<Part> parts = new ArrayList<>();
    Optional<Slice> costs = orderedBatch(results);
    Optional<Interval> ceiling =
        costs
            .flatMap(slice -> slice.cost(Names.REFERENCE))
            .map(cost -> cost.interval().map(nanos -> nanos / BATCH / (LEAST_WORK_MICROS * 1000)));
    List<String> remarks = new ArrayList<>();
    if (ceiling.isPresent()) {
      String most = ceiling.get().text(Text::percent);
      String words = "a strategy that cost nothing would gain at most " + most + " at 100 µs";
      // A high ceiling only leaves the claim possible, so it is no evidence for it.
      if (GAINS.stream().anyMatch(claim -> ceiling.get().high() < claim.least())) {
        parts.add(Part.fact(words, false));
      } else {
        remarks.add(words);
      }
    }
    GAINS.forEach(claim -> parts.add(measuredGain(results, claim)));
    costs.ifPresent(slice -> GAINS.forEach(claim -> remarks.add(workNeeded(slice, claim))));
    return Hypothesis.of(
        "H8",
        "with 100-200 µs of work a record, batch-max raises throughput by 2-5%, sampled by 5-10%",
        "The interval of each gain through the pipeline, at 100 and 200 µs, lies in its claimed"
            + " range. The claim also fails if per-record's whole cost is a smaller share of 100 µs"
            + " than a claimed gain.",
        parts,
        remarks.toArray(String[]::new));
  }

  private static Part measuredGain(Results results, Gain claim) {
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
  private static String workNeeded(Slice slice, Gain claim) {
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
