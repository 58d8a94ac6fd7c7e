package io.tidemark.reports.hypotheses;

import io.tidemark.core.text.Text;
import io.tidemark.jmh.results.Names;
import io.tidemark.jmh.results.RunResult;
import io.tidemark.reports.results.Results;
import io.tidemark.reports.results.Slice;
import io.tidemark.reports.stats.Measure;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** H9 to H11: claims about caches and memory ordering. */
final class HardwareClaims {
  private HardwareClaims() {}

  static Hypothesis twoPasses(Results results) {
    Map<String, Part> sizes = new LinkedHashMap<>();
    List<Measure> penalties = new ArrayList<>();
    for (Slice slice : results.grid(Names.PASSES).sortedBy(Names.BATCH_SIZE).slices()) {
      String size = Text.number(slice.number(Names.BATCH_SIZE));
      Measure penalty = slice.speedUp("one", "two").orElse(null);
      if (penalty != null) {
        penalties.add(penalty);
        sizes.put("batches hold " + size, Part.effect("at " + size + " records", penalty));
      }
    }
    Part locality =
        penalties.size() < 2
            ? Part.missing("the effect of the cache")
            : Part.effect(
                "from the smallest batch to the largest that ratio grows by a factor of",
                penalties.get(penalties.size() - 1).over(penalties.get(0)));
    return Hypothesis.of(
        "H9",
        "two passes over a batch are slower than one, through cache locality",
        "At each size the cost of two passes over that of one is an effect. If the cache is the"
            + " cause, the growth of that ratio from the smallest batch to the largest is one too.",
        List.of(Part.cases("two passes over one", sizes), locality));
  }

  static Hypothesis coherence(Results results) {
    Part exact = gainFromSharing(results, Names.EXACT);
    return Hypothesis.of(
        "H10",
        "batching lowers cache-coherence traffic, so it helps more when threads share a manager or"
            + " run adjacent partitions",
        "batch-max's speed-up over per-record with two threads, divided by that with one, is an"
            + " effect, both on a shared manager and on adjacent ones.",
        List.of(gainFromSharing(results, Names.BATCH_MAX)),
        exact.support() == Support.NOT_MEASURED ? "" : exact.measurement());
  }

  static Hypothesis relaxedOrdering(Results results) {
    List<RunResult.StressTest> relaxed =
        results.stress().stream()
            .flatMap(stress -> stress.tests().stream())
            .filter(check -> check.control() && check.name().contains("Relaxed"))
            // That scenario counts how many updates moved W, and not whether W fell.
            .filter(check -> !check.name().contains("SmallStep"))
            .toList();
    long samples = relaxed.stream().mapToLong(RunResult.StressTest::samples).sum();
    long violations = relaxed.stream().mapToLong(RunResult.StressTest::violations).sum();
    String share = Text.percent((double) violations / samples);
    String measurement =
        "with relaxed accesses W fell or lost an advance in %s of %s samples (%s)"
            .formatted(Text.count(violations), Text.count(samples), share);
    return Hypothesis.of(
        "H11",
        "relaxed loads and stores are enough to keep W monotonic across threads",
        "One forbidden outcome in a JCStress control built on relaxed accesses refutes it. None is"
            + " inconclusive, because sampling cannot prove it.",
        List.of(
            samples == 0
                ? Part.missing("a stress run")
                : new Part(measurement, violations > 0 ? Support.FAILS : Support.INCONCLUSIVE)));
  }

  private static Part gainFromSharing(Results results, String strategy) {
    Map<String, Measure> speedUps = new HashMap<>();
    for (Slice slice : results.grid(Names.CONTENTION).slices()) {
      slice
          .speedUp(strategy, Names.REFERENCE)
          .ifPresent(ratio -> speedUps.putIfAbsent(slice.param("sharing"), ratio));
    }
    Measure alone = speedUps.get("alone");
    Map<String, Part> cases = new LinkedHashMap<>();
    for (String sharing : List.of("shared", "adjacent")) {
      Measure two = speedUps.get(sharing);
      if (alone != null && two != null) {
        cases.put("the threads' managers are " + sharing, Part.effect(sharing, two.over(alone)));
      }
    }
    return Part.cases(strategy + "'s speed-up with two threads over that with one", cases);
  }
}
