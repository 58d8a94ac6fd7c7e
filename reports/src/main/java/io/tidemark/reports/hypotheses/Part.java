package io.tidemark.reports.hypotheses;

import io.tidemark.reports.stats.Interval;
import io.tidemark.reports.stats.Measure;
import io.tidemark.reports.table.Text;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * One testable part of a claim.
 *
 * @param condition completes "holds only when", and is otherwise empty
 */
record Part(String measurement, Verdict verdict, String condition) {
  /** A ratio that is surely below this is too near 1 to count as an effect. */
  private static final double LEAST_EFFECT = 1.05;

  Part(String measurement, Verdict verdict) {
    this(measurement, verdict, "");
  }

  static Part missing(String what) {
    return new Part(what, Verdict.NOT_MEASURED);
  }

  static Part fact(String measurement, boolean holds) {
    return new Part(measurement, holds ? Verdict.HOLDS : Verdict.FAILS);
  }

  /** An exact count against a claimed range. */
  static Part count(double value, String what, double low, double high) {
    return Double.isNaN(value)
        ? missing(what)
        : fact(Text.number(value) + " " + what, value >= low && value <= high);
  }

  /** Holds if the interval lies inside the claimed range, and fails if it excludes it. */
  static Part range(String measurement, Interval measured, double low, double high) {
    if (measured.high() < low || measured.low() > high) {
      return new Part(measurement, Verdict.FAILS);
    }
    boolean inside = measured.low() >= low && measured.high() <= high;
    return new Part(measurement, inside ? Verdict.HOLDS : Verdict.INCONCLUSIVE);
  }

  /** Holds if the ratio is surely above 1, and otherwise fails if it is surely below 1.05. */
  static Part effect(String what, Measure ratio) {
    Interval measured = ratio.interval();
    Verdict otherwise = measured.high() < LEAST_EFFECT ? Verdict.FAILS : Verdict.INCONCLUSIVE;
    return new Part(what + " " + measured.text(), measured.low() > 1 ? Verdict.HOLDS : otherwise);
  }

  /** One claim in several cases, each under the condition that names it. */
  static Part cases(String what, Map<String, Part> cases) {
    if (cases.isEmpty()) {
      return missing(what);
    }
    String measurement =
        cases.values().stream()
            .map(Part::measurement)
            .collect(Collectors.joining(", ", what + ": ", ""));
    List<String> holding = having(cases, Verdict.HOLDS);
    int failing = having(cases, Verdict.FAILS).size();
    if (holding.size() == cases.size() || failing == cases.size()) {
      return fact(measurement, failing == 0);
    }
    return holding.isEmpty() || failing == 0
        ? new Part(measurement, Verdict.INCONCLUSIVE)
        : new Part(measurement, Verdict.HOLDS_ONLY_WHEN, String.join(" or ", holding));
  }

  /** The measurement, with its verdict in brackets. */
  String judged() {
    return measurement + " (" + verdict.words(condition) + ")";
  }

  private static List<String> having(Map<String, Part> cases, Verdict verdict) {
    return cases.entrySet().stream()
        .filter(entry -> entry.getValue().verdict == verdict)
        .map(Map.Entry::getKey)
        .toList();
  }
}
