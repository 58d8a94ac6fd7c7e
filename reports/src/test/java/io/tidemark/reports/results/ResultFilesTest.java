package io.tidemark.reports.results;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.tidemark.jmh.results.Defaults;
import io.tidemark.reports.JmhFile;
import io.tidemark.reports.SyntheticRun;
import io.tidemark.reports.cli.CommandRun;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ResultFilesTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "avgt, ns/op, 4",
    "avgt, us/op, 4e3",
    "ss, ms/op, 4e6",
    "avgt, s/op, 4e9",
    "thrpt, ops/s, 2.5e8",
    "thrpt, ops/us, 250"
  })
  void everyUnitBecomesNanoseconds(String mode, String unit, double nanos) throws IOException {
    assertThat(cell(mode, unit, "[[3, 5], [4, 4]]").forks()).containsExactly(nanos, nanos);
  }

  @ParameterizedTest
  @CsvSource({"0, ms, ''", "0.0, ns, timeUnit", "0.05, ms, nullRate"})
  void aColumnsParametersCountOnlyWhereTheyAreSet(String nullRate, String unit, String kept)
      throws IOException {
    String json =
        """
        [{"benchmark": "io.tidemark.jmh.batch.BatchCostBenchmark.batch", "mode": "avgt",
          "params": {"nullRate": "%s", "timeUnit": "%s"},
          "primaryMetric": {"scoreUnit": "ns/op", "rawData": [[1]]}}]
        """;
    Path file = Files.writeString(folder.resolve("jmh.json"), json.formatted(nullRate, unit));
    assertThat(String.join(",", ResultFiles.read(file).cells().get(0).params().keySet()))
        .isEqualTo(kept);
  }

  @Test
  void scoresThatAreNotNumbersAreLeftOut() throws IOException {
    Cell cell = cell("avgt", "ns/op", "[[2, \"NaN\", 4], [\"+INF\", \"-INF\"], [NaN, 5], [0], []]");
    assertThat(cell.forks()).containsExactly(3.0, 5.0);
    assertThat(cell.bytes()).isNaN();
    assertThat(cell.label()).isEqualTo("Sort.mine");
  }

  @Test
  void sampleModeWeighsTheHistogram() throws IOException {
    Cell cell = cell("sample", "us/op", "[[[[1, 60], [2, 30]], [[1, 8], [101, 2]]]]");
    assertThat(cell.forks()).containsExactly(3300.0);
    assertThat(cell.p50()).containsExactly(1000.0);
    assertThat(cell.p99()).containsExactly(101_000.0);
  }

  @Test
  void percentilesOfManyUnsortedSamplesAreExact() throws IOException {
    List<List<Integer>> pairs =
        IntStream.range(0, 1000).mapToObj(i -> List.of(1 + i * 7 % 1000, 2)).toList();
    Cell cell = cell("sample", "ns/op", "[[" + pairs + "], [[]], [[[0.1, 1]]]]");
    assertThat(cell.forks()).containsExactly(500.5, 0.1);
    assertThat(cell.p50()).containsExactly(500.0, 0.1);
    assertThat(cell.p99()).containsExactly(990.0, 0.1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"gc.alloc.rate.norm", "·gc.alloc.rate.norm"})
  void readsAllocation(String key) throws IOException {
    String entry =
        entry("avgt", "ns/op", "[[1]]").replace("{}", "{\"" + key + "\": {\"score\": 24}}");
    assertThat(read(entry).get(0).bytes()).isEqualTo(24);
  }

  @Test
  void aRepeatedBenchmarkStaysApart() throws IOException {
    assertThat(read(entry("avgt", "ns/op", "[[1]]"), entry("avgt", "ns/op", "[[9]]")))
        .extracting(Cell::label)
        .containsExactly("Sort.mine", "Sort.mine #=2");
  }

  @Test
  void fillsDefaultsSubtractsTheLapAndIgnoresNewKeys() throws IOException {
    SyntheticRun run = new SyntheticRun(1);
    run.cell("BatchCostBenchmark", 5, "strategy=exact", "lateRate=0.010").putArray("future");
    Cell cell = run.read(folder).cells().get(0);
    assertThat(cell.setting()).isEqualTo(Defaults.PARAMS);
    assertThat(cell.bytes()).isCloseTo(0.3, within(1e-9));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ''                                                | is empty
          []                                                | holds no benchmarks
          [{"benchmark": "a.B.c", "mo                       | is cut off
          [{"benchmark": "a.B.c"}                           | is cut off
          Benchmark Mode Cnt Score                          | is not JSON
          [] []                                             | is not JSON
          {"name": "x"}                                     | neither
          {"formatVersion": 1, "records": 5}                | neither
          {"formatVersion": 2}                              | formatVersion is 2
          {"formatVersion": "one", "benchmarks": []}        | formatVersion is not a whole number
          {"formatVersion": 1, "benchmarks": []}            | profile is missing
          {"formatVersion": 1, "benchmarks": [], "stress": {"formatVersion": 9}} | stress.formatVersion is 9
          [{"primaryMetric": {"rawData": [[1], [2, "x"]]}}] | [0].primaryMetric.rawData[1][1] is not a number
          [{"primaryMetric": {"rawData": {}}}]              | [0].primaryMetric.rawData is not a list
          [{"benchmark": "a", "mode": "sample", "primaryMetric": {"scoreUnit": "ns/op", "rawDataHistogram": [[[[1, 2], [3]]]]}}] | a time and a count
          [{"benchmark": "a", "mode": "sample", "primaryMetric": {"scoreUnit": "ns/op", "rawDataHistogram": [[[[1, -2]]]]}}] | a time and a count
          [null]                                            | [0] is not an object
          [1]                                               | [0] is not an object
          [{"benchmark": "a", "mode": "avgt", "primaryMetric": {"scoreUnit": "B/s"}}] | scoreUnit is B/s
          """)
  void refusesWithTheCauseAndWritesNothing(String content, String cause) throws IOException {
    Path file = Files.writeString(folder.resolve("bad.json"), content);
    CommandRun.of("report", file).assertRefused("bad.json", cause);
    CommandRun.of("compare", file, file).assertRefused("bad.json", cause);
    assertThat(folder.toFile().list()).containsExactly("bad.json");
  }

  @Test
  void everyCutOfAFileIsRefused() throws IOException {
    String whole = "[" + entry("avgt", "ns/op", "[[1.5, 2], [3e2]]") + "]";
    for (int length = 1; length < whole.length(); length++) {
      Path file = Files.writeString(folder.resolve("cut.json"), whole.substring(0, length));
      assertThatThrownBy(() -> ResultFiles.read(file)).hasMessageContaining("cut off");
    }
  }

  private Cell cell(String mode, String unit, String forks) throws IOException {
    return read(entry(mode, unit, forks)).get(0);
  }

  private static String entry(String mode, String unit, String forks) {
    return JmhFile.entry("org.example.Sort.mine", mode, unit, forks, "");
  }

  private List<Cell> read(String... entries) throws IOException {
    return ResultFiles.read(JmhFile.write(folder.resolve("jmh.json"), entries)).cells();
  }
}
