package io.tidemark.jcstress.gate;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The gate's decision on one check.
 *
 * @param problem why the check did not pass, if it did not
 * @param inconclusive whether the problem is only one that more samples could cure
 */
record Ruling(
    Check check, long samples, long violations, @Nullable String problem, boolean inconclusive) {
  /**
   * A control that showed only once or twice could as well have been missed, and so could the same
   * fault in the real class.
   */
  static final long LEAST_CATCHES = 20;

  /** Judges a check by its own forks among those of the whole run. */
  static Ruling of(Check check, Mode mode, List<Fork> run) {
    List<Fork> forks = run.stream().filter(fork -> fork.check().equals(check)).toList();
    long samples = forks.stream().mapToLong(Fork::samples).sum();
    long violations = forks.stream().mapToLong(Fork::violations).sum();
    String fault = fault(check, mode, forks, violations);
    String problem = fault != null ? fault : shortfall(check, mode, forks, violations);
    return new Ruling(
        check,
        samples,
        violations,
        problem == null ? null : check.name() + " " + problem,
        fault == null && problem != null);
  }

  boolean passed() {
    return problem == null;
  }

  private static @Nullable String fault(Check check, Mode mode, List<Fork> forks, long violations) {
    if (violations > 0 && !check.control()) {
      Map<String, Long> outcomes = new TreeMap<>();
      forks.forEach(fork -> fork.forbidden().forEach((o, n) -> outcomes.merge(o, n, Long::sum)));
      StringBuilder text = new StringBuilder("showed a forbidden outcome:");
      outcomes.forEach(
          (outcome, n) -> text.append(String.format(Locale.ROOT, " %,d times %s", n, outcome)));
      return text.toString();
    }
    if (forks.isEmpty()) {
      return "did not run.";
    }
    for (Fork fork : forks) {
      if (fork.error() != null) {
        return "did not finish under " + fork.jit() + ": " + fork.error();
      }
    }
    for (Jit jit : mode.jits) {
      if (forks.stream().noneMatch(fork -> fork.jit() == jit)) {
        return "did not run under " + jit + ".";
      }
    }
    return null;
  }

  private static @Nullable String shortfall(
      Check check, Mode mode, List<Fork> forks, long violations) {
    for (Jit jit : mode.jits) {
      long samples =
          forks.stream().filter(fork -> fork.jit() == jit).mapToLong(Fork::samples).sum();
      if (samples < mode.leastSamples) {
        return String.format(
            Locale.ROOT,
            "was barely sampled under %s: %,d samples of the %,d needed.",
            jit,
            samples,
            mode.leastSamples);
      }
    }
    if (check.control() && violations < LEAST_CATCHES) {
      return String.format(
          Locale.ROOT,
          "is broken on purpose but was not caught: %d forbidden outcomes of the %d needed."
              + " Were two cores free?",
          violations,
          LEAST_CATCHES);
    }
    return null;
  }
}
