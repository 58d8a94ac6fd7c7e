package io.tidemark.jcstress.gate;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.openjdk.jcstress.infra.Status;
import org.openjdk.jcstress.infra.collectors.TestResult;
import org.openjdk.jcstress.infra.grading.GradingResult;
import org.openjdk.jcstress.infra.grading.TestGrading;

/**
 * What one JVM saw of one check.
 *
 * @param forbidden how often each forbidden outcome showed
 * @param error why the fork crashed, hung or was skipped, if it did
 */
record Fork(
    Check check, Jit jit, long samples, Map<String, Long> forbidden, @Nullable String error) {
  private static final int ERROR_LINES = 4;

  static Fork of(Check check, Jit jit, TestResult result) {
    Map<String, Long> forbidden = new LinkedHashMap<>();
    for (GradingResult outcome : result.grading().gradingResults.values()) {
      if (!TestGrading.passed(outcome.expect, outcome.count)) {
        forbidden.put("[" + outcome.id + "] " + outcome.description, outcome.count);
      }
    }
    return new Fork(check, jit, result.getTotalCount(), forbidden, errorOf(result));
  }

  long violations() {
    return forbidden.values().stream().mapToLong(Long::longValue).sum();
  }

  // JCStress passes API_MISMATCH, a test that could not be linked, in silence. Here it is an error.
  private static @Nullable String errorOf(TestResult result) {
    if (result.status() == Status.NORMAL) {
      return null;
    }
    List<String> lines =
        Stream.of(result.getMessages(), result.getVmErr(), result.getVmOut())
            .flatMap(List::stream)
            .map(String::strip)
            .filter(line -> !line.isEmpty() && !line.startsWith("at "))
            .limit(ERROR_LINES)
            .toList();
    return result.status() + " " + String.join("; ", lines);
  }
}
