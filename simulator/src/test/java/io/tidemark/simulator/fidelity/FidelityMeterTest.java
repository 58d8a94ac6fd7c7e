package io.tidemark.simulator.fidelity;

import static io.tidemark.core.EventTime.NO_TIME;
import static java.time.Duration.ZERO;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;

import io.tidemark.core.WatermarkConfig;
import io.tidemark.core.block.Records;
import io.tidemark.simulator.Distribution;
import io.tidemark.simulator.workload.EventStream;
import java.util.Random;
import org.junit.jupiter.api.Test;

class FidelityMeterTest {
  private static final WatermarkConfig TEN =
      WatermarkConfig.defaults().withMaxLateness(ofMillis(10)).withMinAdvance(ZERO);

  private static Fidelity replay(WatermarkConfig config, int batchSize, long[] times) {
    return FidelityMeter.measure(Records.of(times), config, batchSize, FidelityMeter.registry());
  }

  private static Fidelity replay(
      WatermarkConfig config, int batchSize, long[] times, long[] arrivals) {
    Records records = new EventStream(times, arrivals).records();
    return FidelityMeter.measure(records, config, batchSize, FidelityMeter.registry());
  }

  @Test
  void countsEachKindOfDifference() {
    Fidelity found = replay(TEN, 3, new long[] {100, 95, 130, NO_TIME, 119, 120, 140});

    assertThat(found)
        .extracting(
            Fidelity::records, Fidelity::untimed, Fidelity::outOfOrder, Fidelity::maxDisorderMillis)
        .containsExactly(7L, 1L, 3L, 11L);
    assertThat(found.strategy("per-record"))
        .isEqualTo(new StrategyFidelity("per-record", 1, 0, 0, 0, 6, 3, 3, 0, 0, 0));
    assertThat(found.strategy("batch-max"))
        .isEqualTo(new StrategyFidelity("batch-max", 3, 2, 0, 2, 3, 2, 3, 0, 0, 0));
    assertThat(found.strategy("sampled").missedLate()).isEqualTo(1);
  }

  @Test
  void theClockIsArrivalOrElseEventTime() {
    long[] times = {100, 200, 300};
    assertThat(replay(TEN, 1, times).strategy("epoch").updates()).isEqualTo(3);
    StrategyFidelity stalled = replay(TEN, 1, times, new long[] {5, 9, 2}).strategy("epoch");
    assertThat(stalled)
        .isEqualTo(new StrategyFidelity("epoch", 0, 0, 0, 0, 1, 1, 3, 100, 200, 200));
  }

  @Test
  void lagIsNegativeWhereAStrategyIsAhead() {
    Fidelity found = replay(TEN.withMinAdvance(ofMillis(50)), 2, new long[] {100, 130});
    assertThat(found.strategy("batch-max"))
        .extracting("lagMeanMillis", "lagP99Millis", "lagMaxMillis")
        .containsExactly(-30.0, -30L, -30L);
  }

  @Test
  void thePercentileIsExactForFewLags() {
    Random random = new Random(3);
    for (long least : new long[] {-2_000_000, -1_000_000, -995_000, 0}) {
      long[] lags = random.longs(1234, least, least + 1_000_000).sorted().toArray();
      Distribution distribution = new Distribution();
      for (long lag : lags) {
        distribution.add(lag, 1);
      }
      long exact = lags[(int) Math.ceil(0.99 * lags.length) - 1];
      assertThat(distribution.percentiles().get(99)).isEqualTo(exact);
    }
  }

  @Test
  void aFutureRecordCausesNoDisorder() {
    Fidelity found =
        replay(
            TEN.withMaxFutureSkew(ofMillis(5)),
            2,
            new long[] {100, 9999, 101},
            new long[] {100, 100, 101});
    assertThat(found).extracting(Fidelity::future, Fidelity::outOfOrder).containsExactly(1L, 0L);
  }

  @Test
  void extremeTimesDoNotWrap() {
    long[] times = {NO_TIME + 1, Long.MAX_VALUE, NO_TIME + 1};
    Fidelity found = replay(TEN.withoutMaxFutureSkew(), 1, times, new long[] {0, 0, 0});
    assertThat(found.maxDisorderMillis()).isEqualTo(Long.MAX_VALUE);
    assertThat(found.strategy("epoch").lagP99Millis()).isEqualTo(Long.MAX_VALUE);
  }
}
