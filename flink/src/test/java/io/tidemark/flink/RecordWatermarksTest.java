package io.tidemark.flink;

import static io.tidemark.core.EventTime.NO_TIME;
import static java.time.Duration.ZERO;
import static java.time.Duration.ofDays;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.tidemark.core.BatchResult;
import io.tidemark.core.WatermarkConfig;
import io.tidemark.core.WatermarkManager;
import io.tidemark.simulator.workload.DriftingWorkload;
import io.tidemark.strategies.Strategies;
import io.tidemark.strategies.StrategySettings;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.apache.flink.api.common.eventtime.Watermark;
import org.apache.flink.api.common.eventtime.WatermarkGenerator;
import org.apache.flink.api.common.eventtime.WatermarkGeneratorSupplier;
import org.apache.flink.api.common.eventtime.WatermarkOutput;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.metrics.MetricGroup;
import org.apache.flink.metrics.groups.UnregisteredMetricsGroup;
import org.apache.flink.util.InstantiationUtil;
import org.apache.flink.util.clock.ManualClock;
import org.apache.flink.util.clock.RelativeClock;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RecordWatermarksTest {
  private static final WatermarkConfig CONFIG =
      WatermarkConfig.defaults().withMaxLateness(ofMillis(10)).withMinAdvance(ofMillis(5));

  private final ManualClock activityClock = new ManualClock(1);
  private MetricGroup metrics;
  private long clock = 1000;

  // Like a running task, this keeps the generators and what they share alive.
  private final List<Partition> started = new ArrayList<>();

  @Test
  void periodicWaitsToBeAskedAndEmitsOneBelowW() {
    Partition partition = start(RecordWatermarks.periodic(CONFIG));
    assertThat(partition.tick().see(NO_TIME).tick().see(100, 200).watermarks).isEmpty();
    assertThat(partition.tick().watermarks).containsExactly(189L);
  }

  @Test
  void immediateEmitsOnlyStepsAboveMinAdvance() {
    Partition partition = start(RecordWatermarks.immediate(CONFIG));
    assertThat(partition.see(100, 105, 106, 50, 111, 112).watermarks)
        .containsExactly(89L, 95L, 101L);
  }

  @Test
  void withoutMinAdvanceItAgreesWithFlinksGenerator() {
    Partition ours = start(RecordWatermarks.periodic(CONFIG.withMinAdvance(ZERO)));
    Partition flinks = start(WatermarkStrategy.forBoundedOutOfOrderness(ofMillis(10)));
    Random random = new Random(1);
    for (long i = -500; i < 500; i++) {
      long time = i + random.nextInt(40);
      ours.see(time).tick();
      flinks.see(time).tick();
    }
    assertThat(ours.watermarks).isEqualTo(flinks.watermarks.stream().distinct().toList());
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void manyRecordsBetweenTwoTicksLeaveTheReferencesWAndCounts(boolean immediate) {
    WatermarkConfig config = CONFIG.withMaxFutureSkew(ofDays(1));
    Partition partition =
        start(immediate ? RecordWatermarks.immediate(config) : RecordWatermarks.periodic(config));
    WatermarkManager reference = new WatermarkManager(0, config, () -> clock, warning -> {});
    long[] odd = {NO_TIME, NO_TIME + 1, Long.MAX_VALUE, clock + ofDays(1).toMillis() + 1};
    Random random = new Random(2);
    for (int i = 0; i < 20_000; i++) {
      long time = random.nextInt(100) == 0 ? odd[random.nextInt(4)] : 2L * i - random.nextInt(18);
      boolean moved = reference.update(time);
      reference.isLate(time);
      partition.see(time);
      boolean ticks = random.nextInt(50) == 0;
      if (ticks) {
        partition.tick();
      }
      if (i > 0 && (ticks || (moved && immediate))) {
        assertThat(partition.watermarks.get(partition.watermarks.size() - 1))
            .isEqualTo(reference.currentWatermark() - 1);
      }
    }
    assertThat(counts().late.getCount()).isEqualTo(reference.metrics().late()).isGreaterThan(100);
    assertThat(counts().future.getCount()).isEqualTo(reference.metrics().future()).isPositive();
  }

  @Test
  void nothingWrapsAndTheLastTimeDoesNotEndTheStream() {
    Partition lowest = start(RecordWatermarks.immediate(CONFIG));
    assertThat(lowest.see(Long.MIN_VALUE + 1).tick().watermarks).isEmpty();
    Partition highest =
        start(RecordWatermarks.immediate(CONFIG.withMaxLateness(ZERO).withoutMaxFutureSkew()));
    assertThat(highest.see(Long.MAX_VALUE).watermarks).containsExactly(Long.MAX_VALUE - 1);
  }

  @Test
  void itSurvivesSerialisation() throws Exception {
    WatermarkStrategy<String> copy = InstantiationUtil.clone(RecordWatermarks.immediate(CONFIG));
    assertThat(start(copy).see(100).watermarks).containsExactly(89L);
  }

  @Test
  void theSplitsOfOneSubtaskCountTogether() {
    WatermarkStrategy<String> strategy =
        RecordWatermarks.immediate(CONFIG.withMaxFutureSkew(ofDays(1)));
    start(strategy).see(100, 90, 89, Long.MAX_VALUE, NO_TIME);
    startSplit(strategy).see(50, 39, 38);
    assertThat(counts().late.getCount()).isEqualTo(3);
    assertThat(counts().future.getCount()).isEqualTo(1);
  }

  @Test
  void theGuardFollowsTheClockBothWays() {
    Partition partition =
        start(RecordWatermarks.immediate(CONFIG.withMaxFutureSkew(ofMillis(100))));
    partition.tick().see(1101, 1100);
    clock = 2000;
    partition.see(1500);
    clock = 1000;
    partition.tick().see(1600);
    assertThat(partition.watermarks).containsOnly(1089L, 1489L);
    assertThat(counts().future.getCount()).isEqualTo(2);
  }

  @ParameterizedTest
  @ValueSource(longs = {NO_TIME, Long.MAX_VALUE})
  void untimedAndFutureRecordsKeepNoPartitionAwake(long time) {
    Partition partition = start(RecordWatermarks.periodic(CONFIG.withIdleTimeout(ofMillis(500))));
    partition.see(100).tick().tick();
    activityClock.advanceTime(ofMillis(499));
    assertThat(partition.see(time).tick().idle).isFalse();
    activityClock.advanceTime(ofMillis(1));
    assertThat(partition.see(time).tick().idle).isTrue();
  }

  @Test
  void aRecordThatDoesNotMoveWStillWakesThePartition() {
    Partition partition = start(RecordWatermarks.periodic(CONFIG.withIdleTimeout(ZERO)));
    partition.see(100).tick().tick();
    activityClock.advanceTime(ofMillis(2));
    assertThat(partition.tick().idle).isTrue();
    assertThat(partition.see(101).tick().idle).isFalse();
  }

  @Test
  void aLegacySourcesFirstGeneratorIsASplitLikeTheOthers() {
    WatermarkStrategy<String> strategy =
        RecordWatermarks.periodic(CONFIG.withIdleTimeout(ofMillis(500)));
    Partition empty = start(strategy);
    Partition live = startSplit(strategy);
    for (int i = 0; i < 10; i++) {
      activityClock.advanceTime(ofMillis(100));
      live.see(clock += 100);
      List.of(empty, live).forEach(Partition::tick);
    }
    assertThat(List.of(empty.idle, live.idle)).containsExactly(true, false);
  }

  @Test
  void theTimestampAssignerAndTheAlignmentOutlastWithIdleness() {
    WatermarkStrategy<String> strategy =
        RecordWatermarks.<String>periodic(CONFIG)
            .withWatermarkAlignment("group", ofMillis(7))
            .withTimestampAssigner((record, previous) -> record.length())
            .withIdleness(ofDays(1));
    assertThat(strategy.createTimestampAssigner(() -> metrics).extractTimestamp("abc", 0))
        .isEqualTo(3);
    assertThat(strategy.getAlignmentParameters().getMaxAllowedWatermarkDrift()).isEqualTo(7);
  }

  @Test
  void byDefaultItNeverIdles() {
    Partition partition = start(RecordWatermarks.periodic(CONFIG)).tick();
    activityClock.advanceTime(ofDays(1));
    assertThat(partition.tick().idle).isFalse();
  }

  @Test
  void anAdaptiveBoundEmitsTheStrategysWatermarksThroughACopyWithIdleness() throws Exception {
    WatermarkConfig config = WatermarkConfig.defaults().withMinAdvance(ZERO).withoutMaxFutureSkew();
    long[] times = DriftingWorkload.CONSTANT_DELAY.generate(3000, 1).times();
    WatermarkManager manager = new WatermarkManager(0, config);
    var model =
        Strategies.createAdaptive(
            Strategies.ADAPTIVE, manager, StrategySettings.defaults().withLateShare(0.05));
    BatchResult result = new BatchResult();
    List<Long> expected = new ArrayList<>();
    for (int i = 0; i < times.length; i++) {
      model.process(times, i, 1, result);
      if (result.advances() > 0) {
        expected.add(manager.currentWatermark() - 1);
      }
    }
    WatermarkStrategy<String> immediate = AdaptiveWatermarks.immediate(config, 0.05);
    Partition each = start(InstantiationUtil.clone(immediate.withIdleness(ofMillis(10))));
    assertThat(each.see(times).watermarks).isEqualTo(expected);
    Partition asked = start(AdaptiveWatermarks.periodic(config, 0.05));
    assertThat(asked.see(times).tick().watermarks).containsExactly(manager.currentWatermark() - 1);
    assertThat(times[times.length - 1] - manager.currentWatermark()).isLessThan(1000);
  }

  @Test
  void aShareOutOfRangeIsRefusedWhenTheJobIsBuilt() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> AdaptiveWatermarks.periodic(CONFIG, 1))
        .withMessageContaining("lateShare");
  }

  private SubtaskMetrics counts() {
    return SubtaskSplits.of(metrics, CONFIG, () -> clock, warning -> {}).metrics;
  }

  /** Starts the one generator of a new subtask. */
  private Partition start(WatermarkStrategy<String> strategy) {
    metrics = new UnregisteredMetricsGroup();
    return startSplit(strategy);
  }

  private Partition startSplit(WatermarkStrategy<String> strategy) {
    var context =
        new WatermarkGeneratorSupplier.Context() {
          @Override
          public MetricGroup getMetricGroup() {
            return metrics;
          }

          @Override
          public RelativeClock getInputActivityClock() {
            return activityClock;
          }
        };
    Partition partition =
        new Partition(
            strategy instanceof RecordWatermarks<String> ours
                ? ours.createWatermarkGenerator(context, () -> clock)
                : strategy.createWatermarkGenerator(context));
    started.add(partition);
    return partition;
  }

  private static final class Partition implements WatermarkOutput {
    private final WatermarkGenerator<String> generator;
    final List<Long> watermarks = new ArrayList<>();
    boolean idle;

    Partition(WatermarkGenerator<String> generator) {
      this.generator = generator;
    }

    Partition see(long... times) {
      for (long time : times) {
        generator.onEvent("record", time, this);
      }
      return this;
    }

    Partition tick() {
      generator.onPeriodicEmit(this);
      return this;
    }

    @Override
    public void emitWatermark(Watermark watermark) {
      watermarks.add(watermark.getTimestamp());
    }

    @Override
    public void markIdle() {
      idle = true;
    }

    @Override
    public void markActive() {
      idle = false;
    }
  }
}
