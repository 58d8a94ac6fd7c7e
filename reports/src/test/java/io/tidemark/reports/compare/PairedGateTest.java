package io.tidemark.reports.compare;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.tidemark.reports.SyntheticRun;
import io.tidemark.reports.compare.CostComparison.Change;
import io.tidemark.reports.compare.Difference.Verdict;
import io.tidemark.reports.results.Cell;
import io.tidemark.reports.results.ScoreUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The gate on simulated runs whose subjects share their forks, and so the host's swings. */
class PairedGateTest {
  private static final List<Integer> QUICK = List.of(13, 13, 13, 13, 13, 9, 9, 9);
  private static final int TRIALS = 200;
  private static final double HOST_SWING = 0.25;

  private final Random random = new Random(18);

  @Test
  void theHostsSwingsCancelWhateverTheForkCounts() {
    CostComparison costs =
        compare(run(List.of(5, 30), 0, 0, 1), run(List.of(17, 6), 0, 0, 1.15), "");
    assertThat(benchmarks(costs)).hasSize(10);
    for (Change change : benchmarks(costs)) {
      double truth = change.base().get(0).subject().equals("exact") ? 1.15 : 1;
      assertThat(change.ratio().interval().low()).isCloseTo(truth, within(1e-9));
    }
    assertThat(subjects(costs))
        .filteredOn(subject -> subject.verdict() == Verdict.REGRESSION)
        .extracting(Change::name)
        .containsExactly("BatchCostBenchmark exact");
  }

  @Test
  void aSubjectAsAWholeShowsWhatEachSettingHides() {
    List<CostComparison> tries =
        Stream.generate(() -> compare(run(QUICK, 0.18, 0, 1), run(QUICK, 0.18, 0, 1.15), ""))
            .limit(20)
            .toList();
    Verdict found = Verdict.REGRESSION;
    assertThat(
            tries.stream()
                .flatMap(costs -> benchmarks(costs).stream())
                .filter(c -> c.verdict() == found))
        .as("of 160 slowed settings")
        .hasSizeLessThan(60);
    assertThat(tries)
        .filteredOn(costs -> subjects(costs).stream().anyMatch(s -> s.verdict() == found))
        .hasSizeGreaterThan(16);
  }

  @Test
  void aNamedReferenceIsPairedTooAndThePeersAreThenJudged() {
    CostComparison costs =
        compare(run(List.of(5), 0, 0, 1), run(List.of(8), 0, 0, 1.15), "per-record");
    assertThat(benchmarks(costs)).hasSize(8);
    assertThat(costs.count(Verdict.REGRESSION)).isEqualTo(1);
  }

  @Test
  void aYardstickThatOneRunLacksIsLeftOutOfBoth() {
    List<Cell> now = run(List.of(5), 0, 0, 1);
    now.removeIf(cell -> cell.subject().equals("per-record"));
    CostComparison costs = compare(run(List.of(5), 0, 0, 1), now, "");
    assertThat(benchmarks(costs)).hasSize(5).allMatch(c -> Math.abs(c.ratio().value() - 1) < 1e-9);
    assertThat(costs.missing()).hasSize(1);
  }

  @Test
  void aYardstickThatSpedUpIsNamed() {
    List<Cell> base = run(List.of(5), 0, 0, 1);
    List<Cell> now = run(List.of(5), 0, 0, 1);
    assertThat(new RelativeCosts(base, now, Reference.BUILT_IN).strays()).isEmpty();
    now.set(0, cell("per-record", 0, now.get(0).forks().stream().map(ns -> 0.6 * ns).toList()));
    assertThat(new RelativeCosts(base, now, Reference.BUILT_IN).strays())
        .singleElement()
        .asString()
        .contains("per-record changed by -40");
  }

  @Test
  void aPeerThatSlowedDownIsNamed() {
    List<Cell> now = run(List.of(5), 0, 0, 1);
    int peer = SyntheticRun.SUBJECTS.indexOf("flink");
    now.set(peer, cell("flink", 0, now.get(peer).forks().stream().map(ns -> 1.5 * ns).toList()));
    assertThat(new RelativeCosts(run(List.of(5), 0, 0, 1), now, Reference.BUILT_IN).strays())
        .singleElement()
        .asString()
        .contains("flink changed by +50");
  }

  @Test
  void aReferenceThatSlowedDownIsJudgedAndHidesNothing() {
    List<Cell> now = run(List.of(5), 0, 0, 1.1);
    now.set(0, cell("per-record", 0, now.get(0).forks().stream().map(ns -> 1.5 * ns).toList()));
    assertThat(benchmarks(compare(run(List.of(5), 0, 0, 1), now, "")))
        .filteredOn(change -> change.verdict() == Verdict.REGRESSION)
        .extracting(change -> change.base().get(0).subject())
        .containsExactly("per-record", "exact");
  }

  @Test
  void aSlowdownAtTheThresholdIsLeftUndecided() {
    CostComparison costs =
        compare(run(List.of(30), 0.03, 0, 1), run(List.of(30), 0.03, 0, 1.055), "");
    Change exact = benchmarks(costs).get(4);
    assertThat(exact.ratio().pValue()).isLessThan(0.001);
    assertThat(exact.ratio().value()).isGreaterThan(1.05);
    assertThat(exact.verdict()).isEqualTo(Verdict.TOO_NOISY);
  }

  @Tag("slow")
  @ParameterizedTest
  @CsvSource({"0.03, 0, 8", "0.08, 0.03, 8", "0.15, 0, 8", "0.03, 0, 1", "0.15, 0, 1"})
  void catchesFifteenPercentAndRarelyCriesWolf(double noise, double spell, int settings) {
    List<Integer> forks = settings == 1 ? List.of(30) : QUICK;
    long alarms = failures(forks, noise, spell, 1);
    long caught = failures(forks, noise, spell, 1.15);
    System.out.printf("%s %s %s: %d alarms, %d caught%n", noise, spell, settings, alarms, caught);
    assertThat(alarms).isLessThanOrEqualTo(TRIALS * (noise > 0.1 ? 10 : 2) / 100);
    assertThat(caught).isGreaterThanOrEqualTo(TRIALS * 85 / 100);
  }

  private long failures(List<Integer> forks, double noise, double spell, double slowdown) {
    return IntStream.range(0, TRIALS)
        .mapToObj(i -> compare(run(forks, noise, spell, 1), run(forks, noise, spell, slowdown), ""))
        .filter(costs -> costs.count(Verdict.REGRESSION) > 0)
        .count();
  }

  private static List<Change> benchmarks(CostComparison costs) {
    return costs.changes().stream().filter(Change::isOfOneBenchmark).toList();
  }

  private static List<Change> subjects(CostComparison costs) {
    return costs.changes().stream().filter(change -> !change.isOfOneBenchmark()).toList();
  }

  private static CostComparison compare(List<Cell> base, List<Cell> now, String reference) {
    return CostComparison.of(base, now, 0.05, Optional.of(new Reference(reference)));
  }

  /**
   * A run with this many forks in each setting.
   *
   * @param noise the deviation of the logarithm of a ratio between forks
   * @param spell the deviation of what a subject's forks of one round have in common
   * @param slowdown of exact
   */
  private List<Cell> run(List<Integer> forks, double noise, double spell, double slowdown) {
    int rounds = forks.stream().mapToInt(n -> n).max().orElseThrow();
    List<double[]> spells = SyntheticRun.SUBJECTS.stream().map(s -> normal(rounds, spell)).toList();
    List<Cell> cells = new ArrayList<>();
    for (int setting = 0; setting < forks.size(); setting++) {
      int count = forks.get(setting);
      double[] host = normal(count, HOST_SWING);
      for (int s = 0; s < spells.size(); s++) {
        String subject = SyntheticRun.SUBJECTS.get(s);
        double cost = 100 * (s + 1) * (subject.equals("exact") ? slowdown : 1);
        double[] luck = normal(count, noise / Math.sqrt(2));
        double[] shared = spells.get(s);
        List<Double> scores =
            IntStream.range(0, count)
                .mapToObj(f -> cost * Math.exp(host[f] + luck[f] + shared[f * rounds / count]))
                .toList();
        cells.add(cell(subject, setting, scores));
      }
    }
    return cells;
  }

  private double[] normal(int count, double deviation) {
    return IntStream.range(0, count).mapToDouble(i -> deviation * random.nextGaussian()).toArray();
  }

  private static Cell cell(String subject, int setting, List<Double> forks) {
    return new Cell(
        "BatchCostBenchmark",
        Map.of("strategy", subject, "batchSize", String.valueOf(setting + 1)),
        "avgt",
        new ScoreUnit("ns/op", 1, false),
        1,
        forks,
        1,
        0,
        0,
        List.of(),
        List.of(),
        OptionalInt.of(setting),
        List.of(),
        false);
  }
}
