package io.tidemark.simulator.workload;

import static io.tidemark.core.EventTime.NO_TIME;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.tidemark.core.WatermarkConfig;
import io.tidemark.simulator.fidelity.Fidelity;
import io.tidemark.simulator.fidelity.FidelityMeter;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class WorkloadTest {
  private static final WatermarkConfig CONFIG = WatermarkConfig.defaults();
  private static final int RECORDS = 20_000;

  @ParameterizedTest
  @EnumSource
  void deliversExactlyItsLateRate(Workload workload) {
    for (WatermarkConfig config :
        List.of(
            CONFIG, CONFIG.withMinAdvance(Duration.ZERO), CONFIG.withMaxLateness(Duration.ZERO))) {
      for (double rate : new double[] {0, 0.001, 0.1, 0.5}) {
        Fidelity found = replay(workload.generate(RECORDS, rate, config, 1), config);
        assertThat(found.strategy("per-record").late()).isEqualTo(Math.round(rate * RECORDS));
      }
    }
  }

  @ParameterizedTest
  @EnumSource
  void dependsOnlyOnItsSeed(Workload workload) {
    long[] times = workload.generate(500, 0.1, CONFIG, 1).times();
    assertThat(workload.generate(500, 0.1, CONFIG, 1).times()).isEqualTo(times);
    assertThat(workload.generate(500, 0.1, CONFIG, 2).times()).isNotEqualTo(times);
    assertThat(Workloads.generate(workload.label(), 500, 0.1, CONFIG, 1).times()).isEqualTo(times);
  }

  @Test
  void eachShapeIsWhatItsNameSays() {
    assertThat(onTime(Workload.STEADY).outOfOrder()).isZero();
    assertThat(onTime(Workload.JITTER).maxDisorderMillis()).isBetween(55_000L, 60_000L);
    assertThat(onTime(Workload.HEAVY_TAIL).maxDisorderMillis()).isBetween(5_000L, 60_000L);
    assertThat(onTime(Workload.BACKFILL).strategy("batch-max").wronglyLate())
        .isGreaterThan(RECORDS * 4 / 10);
    long[] bursts = Workload.BURSTS.generate(RECORDS, 0, CONFIG, 1).times();
    assertThat(Arrays.stream(bursts).distinct().count()).isLessThan(RECORDS / 20);
    assertThat(bursts[RECORDS - 1] - bursts[0]).isBetween(RECORDS / 2L, RECORDS * 2L);
  }

  @Test
  void theShapesLikeRecordingsHaveTheirSpacing() {
    assertThat(meanGap(Workload.SENDERS, CONFIG)).isBetween(45L, 55L);
    assertThat(onTime(Workload.SENDERS).outOfOrder()).isBetween(RECORDS / 10L, RECORDS * 4L / 10);
    assertThat(meanGap(Workload.SENSOR, CONFIG)).isBetween(299_000L, 301_000L);
    assertThat(onTime(Workload.SENSOR).outOfOrder()).isZero();
    assertThat(meanGap(Workload.EVEN, CONFIG)).isEqualTo(40);
    assertThat(meanGap(Workload.EVEN, CONFIG.withMinAdvance(Duration.ofSeconds(1)))).isEqualTo(400);
    assertThat(meanGap(Workload.EVEN, CONFIG.withMinAdvance(Duration.ZERO))).isEqualTo(40);
  }

  @Test
  void theSendersOwnDelaysMakeAboutOnePercentLateAtTheirTightBound() {
    WatermarkConfig tight =
        CONFIG.withMaxLateness(Workload.SENDERS.tightBound()).withMinAdvance(Duration.ZERO);
    Fidelity found = replay(Workload.SENDERS.generate(RECORDS, 0, CONFIG, 1), tight);
    assertThat(found.strategy("per-record").late()).isBetween(RECORDS / 140L, RECORDS / 70L);
  }

  private static long meanGap(Workload workload, WatermarkConfig config) {
    long[] times = workload.generate(RECORDS, 0, config, 1).times();
    return (times[RECORDS - 1] - times[0]) / (RECORDS - 1);
  }

  @Test
  void refusesWhatItCannotDeliver() {
    for (double rate : new double[] {-0.1, 1, Double.NaN}) {
      assertThatIllegalArgumentException()
          .isThrownBy(() -> Workload.STEADY.generate(10, rate, CONFIG, 1))
          .withMessageContaining("lateRate");
    }
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Workloads.require("calm"))
        .withMessageContainingAll("calm", "heavy-tail");
  }

  @Test
  void copiesOfAStreamFollowEachOtherInTime() {
    EventStream stream =
        new EventStream(new long[] {15, NO_TIME, 10}, new long[] {NO_TIME, NO_TIME, NO_TIME});
    EventStream repeated = stream.repeatedTo(7);
    assertThat(repeated.times()).containsExactly(15, NO_TIME, 10, 21, NO_TIME, 16, 27);
    assertThat(repeated.arrivals()).containsOnly(NO_TIME);
    EventStream vast = new EventStream(new long[] {0, Long.MAX_VALUE - 5}, new long[2]);
    assertThatIllegalArgumentException().isThrownBy(() -> vast.repeatedTo(4));
  }

  private static Fidelity onTime(Workload workload) {
    return replay(workload.generate(RECORDS, 0, CONFIG, 1), CONFIG);
  }

  private static Fidelity replay(EventStream stream, WatermarkConfig config) {
    return FidelityMeter.measure(stream.records(), config, 1000, FidelityMeter.registry());
  }
}
