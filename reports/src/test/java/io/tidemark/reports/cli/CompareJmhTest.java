package io.tidemark.reports.cli;

import static io.tidemark.reports.JmhFile.forksNear;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.tidemark.reports.JmhFile;
import io.tidemark.reports.results.Cell;
import io.tidemark.reports.results.ResultFiles;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Groups and batches in plain JMH files, with scores related as JMH 1.37 relates them. */
class CompareJmhTest {
  @TempDir Path folder;

  @Test
  void aSlowWriterIsNotHiddenByItsGroup() throws IOException {
    Path base = threads("a", "thrpt", "ops/s", 1010, "read", 1000, "write", 10);
    Path now = threads("b", "thrpt", "ops/s", 1001, "read", 1000, "write", 1);
    CommandRun run = CommandRun.of("compare", base, now);
    assertThat(run.exitCode()).isEqualTo(1);
    assertThat(run.out().lines().filter(line -> line.endsWith("REGRESSION")))
        .singleElement()
        .asString()
        .contains("B.rw:write", "+900");
  }

  @Test
  void countersAreNoMethods() throws IOException {
    assertThat(names(threads("a", "thrpt", "ops/s", 15, "get", 10, "misses", 2, "put", 5)))
        .containsExactly("a.B.rw", "a.B.rw:get", "a.B.rw:put");
    assertThat(names(threads("b", "thrpt", "ops/s", 15, "hits", 13.1, "misses", 2)))
        .containsExactly("a.B.rw");
    assertThat(names(threads("c", "avgt", "ns/op", 10, "hits", 12, "misses", 60)))
        .containsExactly("a.B.rw");
    assertThat(names(threads("d", "avgt", "ns/op", 10, "get", 5, "put", 15, "put:p0.50", 14)))
        .containsExactly("a.B.rw", "a.B.rw:get", "a.B.rw:put");
  }

  @ParameterizedTest
  @CsvSource({"ss, ns/op, 50", "avgt, ns/op, 50", "thrpt, ops/ns, 0.02"})
  void aScoreIsThatOfOneCallWhateverTheBatch(String mode, String unit, double score)
      throws IOException {
    Cell cell = ResultFiles.read(batched(mode, unit, score, 5)).cells().get(0);
    assertThat(cell.cost().value()).isCloseTo(10, within(0.01));
    assertThat(cell.bytes()).isEqualTo(24);
  }

  private Path batched(String mode, String unit, double score, int size) throws IOException {
    return JmhFile.write(
        folder.resolve("batched.json"),
        JmhFile.entry("a.B.c", mode, unit, forksNear(score), "")
            .replace(
                "\"secondaryMetrics\": {}",
                "\"measurementBatchSize\": %d, \"secondaryMetrics\": {\"gc.alloc.rate.norm\": {\"score\": 120}}"
                    .formatted(size)));
  }

  private static Iterable<String> names(Path file) throws IOException {
    return ResultFiles.read(file).cells().stream().map(Cell::benchmark).toList();
  }

  /** A benchmark on two threads, with secondary metrics as names and scores. */
  private Path threads(String file, String mode, String unit, double score, Object... secondary)
      throws IOException {
    StringBuilder parts = new StringBuilder();
    for (int i = 0; i < secondary.length; i += 2) {
      parts.append(i == 0 ? "\"" : ", \"").append(secondary[i]).append("\": ");
      parts.append(metric(unit, ((Number) secondary[i + 1]).doubleValue()));
    }
    return JmhFile.write(
        folder.resolve(file + ".json"),
        """
        {"benchmark": "a.B.rw", "mode": "%s", "threads": 2, "primaryMetric": %s, "secondaryMetrics": {%s}}
        """
            .formatted(mode, metric(unit, score), parts));
  }

  private static String metric(String unit, double score) {
    return "{\"score\": %s, \"scoreUnit\": \"%s\", \"rawData\": %s}"
        .formatted(score, unit, forksNear(score));
  }
}
