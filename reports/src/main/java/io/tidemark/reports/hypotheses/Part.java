package io.tidemark.reports.hypotheses;

import io.tidemark.core.text.Text;
import io.tidemark.reports.stats.Interval;
import io.tidemark.reports.stats.Measure;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * One testable part of a claim.
 *
 * @param condition completes "holds only when", and is otherwise empty
 */
record Part(String measurement, Support support, String condition) {
  /** A ratio that is surely below this is too near 1 to count as an effect. */
  private static final double LEAST_EFFECT = 1.05;

  Part(String measurement, Support support) {
    this(measurement, support, "");
  }

  static Part missing(String what) {
    return new Part(what, Support.NOT_MEASURED);
  }

  static Part fact(String measurement, boolean holds) {
    return new Part(measurement, holds ? Support.HOLDS : Support.FAILS);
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
      return new Part(measurement, Support.FAILS);
    }
    boolean inside = measured.low() >= low && measured.high() <= high;
    return new Part(measurement, inside ? Support.HOLDS : Support.INCONCLUSIVE);
  }

  /** Holds if the ratio is surely above 1, and otherwise fails if it is surely below 1.05. */
  static Part effect(String what, Measure ratio) {
    Interval measured = ratio.interval();
    Support otherwise = measured.high() < LEAST_EFFECT ? Support.FAILS : Support.INCONCLUSIVE;
    return new Part(what + " " + measured.text(), measured.low() > 1 ? Support.HOLDS : otherwise);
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
    List<String> holding = having(cases, Support.HOLDS);
    int failing = having(cases, Support.FAILS).size();
    if (holding.size() == cases.size() || failing == cases.size()) {
      return fact(measurement, failing == 0);
    }
    return holding.isEmpty() || failing == 0
        ? new Part(measurement, Support.INCONCLUSIVE)
        : new Part(measurement, Support.HOLDS_ONLY_WHEN, String.join(" or ", holding));
  }

  /** The measurement, with its support in brackets. */
  String judged() {
    return measurement + " (" + support.words(condition) + ")";
  }

  private static List<String> having(Map<String, Part> cases, Support support) {
    return cases.entrySet().stream()
        .filter(entry -> entry.getValue().support == support)
        .map(Map.Entry::getKey)
        .toList();
  }
}
