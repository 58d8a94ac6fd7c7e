package io.tidemark.reports;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.DoubleStream;

/** Writes entries in the form of JMH's JSON. */
public final class JmhFile {
  private JmhFile() {}

  /** An entry with these forks of iterations, such as {@code [[1, 2], [3, 4]]}. */
  public static String entry(
      String benchmark, String mode, String unit, String forks, String params) {
    return """
        {"jmhVersion": "1.37", "benchmark": "%s", "mode": "%s", "threads": 1, "jdkVersion": "17", %s
         "primaryMetric": {"score": 1, "scoreError": "NaN", "scoreUnit": "%s", "%s": %s},
         "secondaryMetrics": {}}"""
        .formatted(
            benchmark,
            mode,
            params.isEmpty() ? "" : "\"params\": {" + params + "},",
            unit,
            mode.equals("sample") ? "rawDataHistogram" : "rawData",
            forks);
  }

  /** Five forks of one iteration, within 1% of the score. */
  public static String forksNear(double score) {
    return DoubleStream.of(0.99, 0.995, 1, 1.005, 1.01)
        .mapToObj(f -> List.of(f * score))
        .toList()
        .toString();
  }

  public static Path write(Path file, String... entries) throws IOException {
    return Files.writeString(file, "[" + String.join(",", entries) + "]");
  }
}
