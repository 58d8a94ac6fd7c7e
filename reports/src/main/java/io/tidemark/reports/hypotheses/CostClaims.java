package io.tidemark.reports.hypotheses;

import io.tidemark.jmh.results.Defaults;
import io.tidemark.jmh.results.Names;
import io.tidemark.jmh.results.RunResult.Operations;
import io.tidemark.reports.results.Results;
import io.tidemark.reports.results.Slice;
import io.tidemark.reports.stats.Measure;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;

/** H1, H2 and H4: counts and costs for a batch of 1,000 ordered records. */
final class CostClaims {
  private CostClaims() {}

  /** The setting that the claims are made for. */
  static Optional<Slice> orderedBatch(Results results) {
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
}
