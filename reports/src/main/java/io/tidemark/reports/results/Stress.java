package io.tidemark.reports.results;

import io.tidemark.jmh.results.StoredRun;
import java.util.List;
import java.util.Map;

/**
 * The summary of a JCStress run.
 *
 * @param facts its mode, status, time and place, by their keys in the file
 */
public record Stress(Map<String, String> facts, List<String> problems, List<Check> checks) {
  /** One test. A control is broken on purpose, and passes by being caught. */
  public record Check(
      String name,
      String description,
      boolean control,
      long samples,
      long violations,
      boolean passed) {}

  public String fact(String key) {
    return facts.getOrDefault(key, "unknown");
  }

  static Stress of(StoredRun.Stress stored) {
    return new Stress(
        ResultsReader.facts(stored),
        stored.problems(),
        stored.tests().stream().map(Stress::checkOf).toList());
  }

  private static Check checkOf(StoredRun.StressTest test) {
    return new Check(
        test.name(),
        test.description(),
        test.control(),
        test.samples(),
        test.violations(),
        test.passed());
  }
}
