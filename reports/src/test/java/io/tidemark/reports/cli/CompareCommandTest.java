package io.tidemark.reports.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.tidemark.reports.JmhFile;
import io.tidemark.reports.SyntheticRun;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CompareCommandTest {

  @TempDir Path folder;

  @Test
  void equalRunsPass() throws IOException {
    CommandRun run = compare(run(2));
    assertThat(run.exitCode()).isZero();
    assertThat(run.out()).contains("PASSED (", "no difference found: 60; fidelity losses: 0)");
    assertThat(run.err()).isEmpty();
  }

  @Test
  void aSlowdownFailsOnlyOverTheThreshold() throws IOException {
    CommandRun failed = compare(run(2).slow(1.2, this::isExact));
    assertThat(failed.exitCode()).isEqualTo(1);
    assertThat(failed.out().lines().skip(1).findFirst().orElseThrow())
        .contains("strategy=exact", "REGRESSION");
    CommandRun tolerated = compare(run(2).slow(1.2, this::isExact), "--threshold", "30%");
    assertThat(tolerated.exitCode()).isZero();
    assertThat(exactRows(tolerated))
        .hasSize(6)
        .allMatch(row -> row.endsWith("slower, within threshold"));
  }

  @Test
  void aSpeedUpPasses() throws IOException {
    CommandRun run = compare(run(2).slow(0.5, this::isExact));
    assertThat(run.exitCode()).isZero();
    assertThat(exactRows(run)).hasSize(6).allMatch(row -> row.endsWith("faster"));
  }

  @ParameterizedTest
  @CsvSource({
    "extraLate, 1",
    "missedLate, 1",
    "wronglyLate, 1",
    "lagMaxMillis, 1",
    "lagMeanMillis, -1"
  })
  void anyLossOfFidelityFails(String figure, int value) throws IOException {
    SyntheticRun worse = run(2);
    worse.outcome(3, "exact").put(figure, value);
    CommandRun run = compare(worse, "--threshold", "1000%");
    assertThat(run.exitCode()).isEqualTo(1);
    assertThat(run.out()).contains("FIDELITY LOST: exact on steady, batches of 1,000, 0.1% late");
  }

  @Test
  void aGainOfFidelityPasses() throws IOException {
    SyntheticRun better = run(2);
    better.outcome(0, "sampled").put("missedLate", 0);
    assertThat(compare(better).exitCode()).isZero();
  }

  @Test
  void aSlowerMachineIsNoRegressionInRatios() throws IOException {
    SyntheticRun slower = run(2).slow(1.5, cell -> true);
    slower.root.withObject("environment").put("cpu", "Older CPU").put("jdk", "25");
    CommandRun absolute = compare(slower);
    assertThat(absolute.exitCode()).isEqualTo(1);
    assertThat(absolute.err())
        .contains("machines differ", "Older CPU", "JDKs differ", "--relative");
    assertThat(compare(slower, "--relative").exitCode()).isZero();
    assertThat(compare(slower.slow(1.2, this::isExact), "--relative").out())
        .contains("FAILED (regression: 6;");
  }

  @Test
  void namesWhatIsMissingOnEitherSide() throws IOException {
    SyntheticRun other = run(2);
    other.root.withArray("benchmarks").remove(0);
    other.root.withArray("fidelity").remove(0);
    other.cell("PassesBenchmark", 5, "passes=one");
    CommandRun run = compare(other);
    assertThat(run.exitCode()).isEqualTo(1);
    assertThat(run.out())
        .contains(
            "missing in NEW: BatchCostBenchmark strategy=per-record batchSize=10 lateRate=0.01",
            "missing in NEW: the replay of steady, batches of 10",
            "missing in BASE: PassesBenchmark passes=one");
  }

  @Test
  void aCleanRunPassesStrictly() throws IOException {
    SyntheticRun more = run(2);
    more.cell("PassesBenchmark", 5, "passes=one");
    CommandRun run = compare(more, "--strict");
    assertThat(run.exitCode()).isZero();
    assertThat(run.out()).doesNotContain("--strict");
  }

  @Test
  void aMissingSubjectFails() throws IOException {
    SyntheticRun without = run(2);
    without.root.withArray("benchmarks").removeIf(this::isExact);
    assertFails(without, "missing: 6");
  }

  @Test
  void aMissingReplayFails() throws IOException {
    SyntheticRun without = run(2);
    without.root.withArray("fidelity").remove(0);
    assertFails(without, "missing in NEW: the replay");
  }

  @Test
  void anUndecidedBenchmarkFailsOnlyStrictly() throws IOException {
    SyntheticRun noisy = run(2);
    ((ArrayNode) noisy.root.at("/benchmarks/5/forks/0")).removeAll().add(1000);
    assertThat(compare(noisy, "--relative").exitCode()).isZero();
    CommandRun strict = compare(noisy, "--relative", "--strict");
    assertThat(strict.exitCode()).isEqualTo(1);
    assertThat(strict.out())
        .contains("--strict fails on 1 undecided change", "too noisy to decide: 1");
  }

  @Test
  void newAllocationFailsEvenInTheReference() throws IOException {
    SyntheticRun allocating = run(2);
    ((ObjectNode) allocating.root.at("/benchmarks/0")).putArray("allocatedBytes").add(8018);
    assertFails(allocating, "lateRate=0.01 went from 0 to 8,016 B");
  }

  @Test
  void allocationThatIsNoLongerMeasuredIsMissing() throws IOException {
    SyntheticRun blind = run(2);
    ((ObjectNode) blind.root.at("/benchmarks/5")).remove("allocatedBytes");
    assertFails(blind, "no allocation figure in NEW");
  }

  @ParameterizedTest
  @CsvSource({
    "0.001, 0.9, 0",
    "0.9, 1.1, 0",
    "0.001, 16, 1",
    "24, 30, 0",
    "24, 40, 1",
    "1000, 1100, 0",
    "16, 8016, 1",
    "8016, 0, 0"
  })
  void allocationCountsBeyondItsNoise(double before, double after, int exitCode)
      throws IOException {
    assertThat(CommandRun.of("compare", allocating("a", before), allocating("b", after)).exitCode())
        .isEqualTo(exitCode);
  }

  private Path allocating(String name, double bytes) throws IOException {
    String metric = "\"secondaryMetrics\": {\"gc.alloc.rate.norm\": {\"score\": " + bytes + "}}";
    return JmhFile.write(
        folder.resolve(name + ".json"),
        JmhFile.entry("a.B.c", "avgt", "ns/op", JmhFile.forksNear(10), "")
            .replace("\"secondaryMetrics\": {}", metric));
  }

  private void assertFails(SyntheticRun now, String detail) throws IOException {
    CommandRun run = compare(now, "--relative");
    assertThat(run.exitCode()).isEqualTo(1);
    assertThat(run.out()).contains(detail, "FAILED (");
  }

  @Test
  void oneNoisySlowdownAmongTwentyIsJudgedByItsOwnInterval() throws IOException {
    CommandRun run =
        CommandRun.of(
            "compare",
            twenty("base", "[[96],[98],[100],[102],[104]]"),
            twenty("new", "[[108],[113],[118],[123],[128]]"));
    assertThat(run.exitCode()).isEqualTo(1);
    assertThat(run.out().lines().filter(line -> line.startsWith("B.noisy")))
        .singleElement()
        .asString()
        .contains("+17.8% [+")
        .endsWith("REGRESSION");
  }

  private Path twenty(String name, String noisyForks) throws IOException {
    String[] entries = new String[20];
    Arrays.setAll(
        entries,
        i ->
            JmhFile.entry(
                i == 0 ? "a.B.noisy" : "a.B.calm" + i,
                "avgt",
                "ns/op",
                i == 0 ? noisyForks : JmhFile.forksNear(10),
                ""));
    return JmhFile.write(folder.resolve(name + ".json"), entries);
  }

  @Test
  void noVerdictContradictsItsInterval() throws IOException {
    SyntheticRun mixed = new SyntheticRun(2).noise(0.04).quickGrid().fidelity();
    mixed
        .slow(1.12, this::isExact)
        .slow(0.9, cell -> cell.at("/params/strategy").asText().equals("epoch"));
    Set<String> seen = new HashSet<>();
    for (JsonNode change :
        SyntheticRun.JSON.readTree(compare(mixed, "--json").out()).get("benchmarks")) {
      double low = change.get("low").asDouble();
      double high = change.get("high").asDouble();
      seen.add(change.get("verdict").asText());
      assertThat(
              switch (change.get("verdict").asText()) {
                case "regression" -> low > 1.05;
                case "faster" -> high < 1;
                case "same" -> low <= 1 && 1 <= high && high <= 1.05;
                case "slower" -> low > 1 && high <= 1.05;
                default -> low <= 1.05 && high > 1.05;
              })
          .as("%s", change)
          .isTrue();
    }
    assertThat(seen).contains("regression", "faster", "same", "too-noisy");
  }

  @Test
  void aCellThatDidNotWarmUpIsNoResult() throws IOException {
    SyntheticRun cold = run(2);
    ((ObjectNode) cold.root.at("/benchmarks/5")).put("cold", true);
    assertFails(cold, "did not warm up in NEW: BatchCostBenchmark strategy=exact");
    CommandRun onColdBase =
        CommandRun.of("compare", folder.resolve("new"), folder.resolve("base"), "--strict");
    assertThat(onColdBase.exitCode()).isEqualTo(1);
    assertThat(onColdBase.out()).contains("did not warm up in BASE", "1 undecided change");
  }

  @Test
  void jsonHoldsTheVerdictsAndNullForWhatIsUnknown() throws IOException {
    CommandRun run =
        CommandRun.of("compare", mixed("base", 10, 10), mixed("new", 20, 15), "--json");
    assertThat(run.exitCode()).isEqualTo(1);
    JsonNode json = SyntheticRun.JSON.readTree(run.out());
    assertThat(json.get("formatVersion").asInt()).isEqualTo(1);
    assertThat(json.get("outcome").asText()).isEqualTo("failed");
    assertThat(json.at("/benchmarks/0/verdict").asText()).isEqualTo("too-few-forks");
    assertThat(json.at("/benchmarks/0/low").isNull()).isTrue();
    assertThat(json.at("/benchmarks/1/benchmark").asText()).isEqualTo("a.B.often");
    assertThat(json.at("/benchmarks/1/ratio").asDouble()).isBetween(1.499, 1.501);
    assertThat(json.at("/benchmarks/1/verdict").asText()).isEqualTo("regression");
    compare(run(2), "--json", "--markdown").assertRefused("--json or --markdown");
  }

  @ParameterizedTest
  @CsvSource({"100, FAILED, 1", "10, UNDECIDED, 0"})
  void aSlowdownWithTooFewForksToJudgeFails(int cost, String outcome, int exitCode)
      throws IOException {
    CommandRun run = CommandRun.of("compare", mixed("base", 10, 100), mixed("new", cost, 10));
    assertThat(run.exitCode()).isEqualTo(exitCode);
    assertThat(run.out()).contains(outcome + " (faster: 1; too few forks to decide: 1)");
  }

  private Path mixed(String name, int once, double often) throws IOException {
    return JmhFile.write(
        folder.resolve(name + ".json"),
        JmhFile.entry("a.B.once", "avgt", "ns/op", "[[" + once + "]]", ""),
        JmhFile.entry("a.B.often", "avgt", "ns/op", JmhFile.forksNear(often), ""));
  }

  @Test
  void heavyNoiseIsNotCalledNoDifference() throws IOException {
    assertThat(compare(new SyntheticRun(2).noise(0.3).quickGrid()).out())
        .contains("too noisy to decide");
  }

  @Test
  void lowerThroughputIsSlowerInAnyUnit() throws IOException {
    Path base = jmh("base", "thrpt", "ops/s", 2000, 1000);
    assertThat(CommandRun.of("compare", base, jmh("same", "thrpt", "ops/ms", 2, 1)).exitCode())
        .isZero();
    CommandRun halved =
        CommandRun.of("compare", base, jmh("half", "thrpt", "ops/ms", 1, 1), "--markdown");
    assertThat(halved.exitCode()).isEqualTo(1);
    assertThat(halved.out()).contains("| Sort.mine (thrpt) | 500,013 | 1,000,025 | +100.0% [");
  }

  @Test
  void aMethodCanBeTheReference() throws IOException {
    Path base = jmh("base", "avgt", "ns/op", 10, 20);
    Path slowMachine = jmh("slow", "avgt", "ns/op", 20, 40);
    assertThat(CommandRun.of("compare", base, slowMachine, "--reference", "jdk").exitCode())
        .isZero();
    assertThat(
            CommandRun.of(
                    "compare", base, jmh("worse", "avgt", "ns/op", 30, 40), "--reference", "jdk")
                .exitCode())
        .isEqualTo(1);
    CommandRun.of("compare", base, slowMachine, "--relative").assertRefused("--reference");
  }

  @Test
  void refusesWhatWouldPassForNoReason() throws IOException {
    compare(new SyntheticRun(2)).assertRefused("no benchmark in common");
    compare(run(2), "--threshold", "0.05").assertRefused("--threshold", "5%");
    compare(run(2), "--threshold=-5%").assertRefused("--threshold");
    CommandRun.of("compare", folder.resolve("base"), folder.resolve("gone"))
        .assertRefused("gone: no such file");
  }

  private static List<String> exactRows(CommandRun run) {
    return run.out().lines().filter(row -> row.contains("strategy=exact")).toList();
  }

  private static SyntheticRun run(long seed) {
    return new SyntheticRun(seed).noise(0.005).quickGrid().fidelity();
  }

  private CommandRun compare(SyntheticRun now, String... options) throws IOException {
    List<Object> args =
        new ArrayList<>(
            List.of(
                "compare", run(1).write(folder.resolve("base")), now.write(folder.resolve("new"))));
    args.addAll(List.of(options));
    return CommandRun.of(args.toArray());
  }

  private Path jmh(String name, String mode, String unit, double mine, double jdk)
      throws IOException {
    return JmhFile.write(
        folder.resolve(name + ".json"),
        JmhFile.entry("org.example.Sort.mine", mode, unit, JmhFile.forksNear(mine), ""),
        JmhFile.entry("org.example.Sort.jdk", mode, unit, JmhFile.forksNear(jdk), ""));
  }

  private boolean isExact(JsonNode cell) {
    return cell.at("/params/strategy").asText().equals("exact");
  }
}
