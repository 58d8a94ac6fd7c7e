package io.tidemark.simulator.tradeoff;

import static org.assertj.core.api.Assertions.assertThat;

import io.tidemark.core.BatchResult;
import io.tidemark.core.BatchStrategy;
import io.tidemark.core.WatermarkConfig;
import io.tidemark.core.WatermarkManager;
import io.tidemark.simulator.Disorder;
import io.tidemark.simulator.workload.DriftingWorkload;
import io.tidemark.simulator.workload.EventStream;
import io.tidemark.strategies.Strategies;
import io.tidemark.strategies.StrategySettings;
import java.time.Duration;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The late shares and lags that docs/strategies.md promises. */
class AdaptiveQualityTest {
  private static final WatermarkConfig CONFIG =
      WatermarkConfig.defaults().withoutMaxFutureSkew().withMinAdvance(Duration.ZERO);

  @ParameterizedTest
  @EnumSource
  void keepsToTheShareAndNearOrBelowTheBestFixedLag(DriftingWorkload workload) {
    assertTargets(workload, 1);
  }

  @Tag("slow")
  @ParameterizedTest
  @EnumSource
  void doesSoOnOtherSeeds(DriftingWorkload workload) {
    for (int seed = 2; seed <= 10; seed++) {
      assertTargets(workload, seed);
    }
  }

  private static void assertTargets(DriftingWorkload workload, int seed) {
    double most =
        switch (workload) {
          case CONSTANT_DELAY -> 1.1;
          case SWINGING_DELAY -> 0.75;
          case CONGESTION -> 0.4;
        };
    long[] times = workload.generate(100_000, seed).times();
    WatermarkManager manager = new WatermarkManager(0, CONFIG);
    BatchStrategy adaptive = Strategies.create(Strategies.ADAPTIVE, manager);
    BatchResult result = new BatchResult();
    long greatest = Long.MIN_VALUE;
    long[] disorders = new long[times.length];
    long totalLag = 0;
    for (int i = 0; i < times.length; i++) {
      adaptive.process(times, i, 1, result);
      greatest = Math.max(greatest, times[i]);
      disorders[i] = Disorder.difference(greatest, times[i]);
      totalLag += greatest - manager.currentWatermark();
    }
    Arrays.sort(disorders);
    double bestFixed = (double) disorders[times.length - 1001];
    assertThat(manager.metrics().late()).as("seed " + seed).isLessThanOrEqualTo(1000);
    assertThat((double) totalLag / times.length / bestFixed)
        .as("seed " + seed)
        .isLessThanOrEqualTo(most);
  }

  @Tag("slow")
  @ParameterizedTest
  @CsvSource({"0.001, 1", "0.05, 1", "0.01, 1000"})
  void usesMostOfOtherSharesAndAtOtherScales(double share, long scale) {
    EventStream stream = DriftingWorkload.SWINGING_DELAY.generate(50_000, 2);
    long[] times = Arrays.stream(stream.times()).map(time -> time * scale).toArray();
    assertThat(lateShare(times, share, Duration.ofMinutes(scale))).isBetween(share / 2, share);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 10, 30, 100})
  void paysForBurstsInAnOrderedStream(int burst) {
    Random random = new Random(burst);
    long[] times = new long[100_000];
    for (int i = 0, left = 0; i < times.length; i++, left--) {
      left = random.nextInt(40 * burst) == 0 ? burst : left;
      times[i] = 20L * i - (left > 0 ? 4000 + random.nextInt(2000) : 0);
    }
    assertThat(lateShare(times, 0.01, Duration.ofMinutes(1))).isBetween(0.005, 0.01);
  }

  @Test
  void anOrderedStreamEndsWithoutLag() {
    long[] times = new long[2000];
    Arrays.setAll(times, i -> i);
    WatermarkManager manager = new WatermarkManager(0, CONFIG);
    Strategies.create(Strategies.ADAPTIVE, manager).process(times, 0, 2000, new BatchResult());
    assertThat(manager.currentWatermark()).isEqualTo(1999);
  }

  private static double lateShare(long[] times, double share, Duration cap) {
    BatchResult result = new BatchResult();
    Strategies.factory(Strategies.ADAPTIVE, StrategySettings.defaults().withLateShare(share))
        .create(new WatermarkManager(0, CONFIG.withMaxLateness(cap)))
        .process(times, 0, times.length, result);
    return (double) result.lateCount() / times.length;
  }
}
