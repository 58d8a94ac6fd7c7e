package io.tidemark.reports.stats;

import static org.assertj.core.api.Assertions.assertThat;

import io.tidemark.core.text.Text;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Seeded simulations with a known truth: a 95% interval must cover it about 95% of the time. */
class CoverageTest {
  private static final int TRIALS = 3000;
  private final Random random = new Random(6);

  @ParameterizedTest
  @CsvSource({"2, 0.03", "3, 0.03", "5, 0.03", "5, 0.10", "10, 0.03"})
  void costs(int forks, double noise) {
    double covered = coverage(() -> Measure.of(forks(400, noise, forks)).interval(), 400);
    assertThat(covered).isBetween(0.935, 0.965);
  }

  @ParameterizedTest
  @CsvSource({"5, 0.03, 5, 0.03", "5, 0.01, 5, 0.10", "4, 0.05, 10, 0.02"})
  void ratios(int slowForks, double slowNoise, int fastForks, double fastNoise) {
    Supplier<Interval> ratio =
        () ->
            Measure.of(forks(2400, slowNoise, slowForks))
                .over(Measure.of(forks(400, fastNoise, fastForks)))
                .interval();
    assertThat(coverage(ratio, 6)).isBetween(0.935, 0.968);
  }

  @Test
  void pairedRatiosOnAMachineWhoseSpeedSwings() {
    Supplier<Interval> ratio =
        () -> {
          List<Double> speeds = forks(1, 0.2, 8);
          Function<Double, List<Double>> costs =
              truth -> speeds.stream().map(speed -> forks(truth * speed, 0.02, 1).get(0)).toList();
          return Measure.ofPairs(costs.apply(2400.0), costs.apply(400.0)).interval();
        };
    assertThat(coverage(ratio, 6)).isBetween(0.935, 0.965);
    assertThat(ratio.get().high()).isLessThan(6.3);
  }

  @Test
  void ratiosOfRatios() {
    Function<Double, Measure> cost = truth -> Measure.of(forks(truth, 0.03, 5));
    Supplier<Interval> ratio =
        () ->
            cost.apply(8.0)
                .over(cost.apply(2.0))
                .over(cost.apply(6.0).over(cost.apply(3.0)))
                .interval();
    assertThat(coverage(ratio, 2)).isBetween(0.935, 0.968);
  }

  @Test
  void bothPartsOfTheCostModel() {
    Supplier<CostModel> fit =
        () -> {
          Map<Double, List<Double>> sizes = new TreeMap<>();
          DoubleStream.of(10, 100, 1000, 10_000)
              .forEach(n -> sizes.put(n, forks(12 + 0.4 * n, 0.03, 5)));
          return CostModel.fit(sizes).orElseThrow();
        };
    assertThat(coverage(() -> fit.get().perBatch(), 12)).isBetween(0.935, 0.965);
    assertThat(coverage(() -> fit.get().perRecord(), 0.4)).isBetween(0.935, 0.965);
  }

  /** Normal noise, which is not the log-normal noise that the intervals assume. */
  private List<Double> forks(double truth, double noise, int count) {
    return Stream.generate(() -> truth * (1 + noise * random.nextGaussian())).limit(count).toList();
  }

  private static double coverage(Supplier<Interval> trial, double truth) {
    long hits =
        Stream.generate(trial)
            .limit(TRIALS)
            .filter(i -> i.low() <= truth && truth <= i.high())
            .count();
    System.out.println("coverage " + Text.percent((double) hits / TRIALS));
    return (double) hits / TRIALS;
  }
}
