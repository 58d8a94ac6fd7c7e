package io.tidemark.strategies;

import static io.tidemark.core.EventTime.NO_TIME;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.tidemark.core.BatchResult;
import io.tidemark.core.StrategyFactory;
import io.tidemark.core.WatermarkConfig;
import io.tidemark.core.WatermarkManager;
import io.tidemark.core.partition.PartitionStateManager;
import io.tidemark.strategies.Harness.Form;
import io.tidemark.strategies.Harness.Outcome;
import java.time.Duration;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** The registry, the settings, and what only single strategies do. */
class StrategySettingsTest {
  private static final StrategySettings DEFAULTS = StrategySettings.defaults();
  private static final WatermarkConfig TIGHT =
      WatermarkConfig.defaults().withMaxLateness(Duration.ZERO).withMinAdvance(Duration.ZERO);

  @Test
  void theRegistryStartsWithTheReferenceAndNamesTheChoices() {
    assertThat(Strategies.names()).startsWith("per-record").contains("exact");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Strategies.factory("fast"))
        .withMessageContainingAll("'fast'", "batch-max");
    WatermarkManager manager = WatermarkManager.withDefaults(0);
    Strategies.create("exact", manager).process(new long[] {70_000}, 0, 1, new BatchResult());
    assertThat(manager.currentWatermark()).isEqualTo(10_000);
  }

  @Test
  void aSettingOutOfRangeIsRefusedByName() {
    assertRefused("sampleEvery", () -> DEFAULTS.withSampleEvery(0));
    assertRefused("samplesPerBatch", () -> DEFAULTS.withSamplesPerBatch(0));
    assertRefused("epoch", () -> DEFAULTS.withEpoch(Duration.ofMillis(-1)));
    assertRefused("threshold", () -> DEFAULTS.withThreshold(Duration.ofNanos(1)));
  }

  @Test
  void sampledTakesItsStrideFromTheLastSettingGiven() {
    assertThat(sampledLate(DEFAULTS, 21)).containsExactly(0, 10, 20);
    assertThat(sampledLate(DEFAULTS.withSamplesPerBatch(3), 10)).containsExactly(0, 3, 6, 9);
    assertThat(sampledLate(DEFAULTS.withSamplesPerBatch(5), 3)).containsExactly(0, 1, 2);
    assertThat(sampledLate(DEFAULTS.withSamplesPerBatch(1).withSampleEvery(2), 5))
        .containsExactly(0, 2, 4);
    assertThat(sampledLate(DEFAULTS.withSampleEvery(Integer.MAX_VALUE), 5)).containsExactly(0);
  }

  @Test
  void flushEndsAnEpochEarlyAndStartsTheNext() {
    Harness epoch = new Harness("epoch", TIGHT, DEFAULTS);
    epoch.batch(Form.SLICE, 0, 100);
    assertThat(epoch.batch(Form.SLICE, 10, 200, 50).metrics().watermark()).isEqualTo(100);

    epoch.strategy.flush(epoch.result);

    Outcome flushed = epoch.outcome();
    assertThat(flushed.metrics().watermark()).isEqualTo(200);
    assertThat(flushed.metrics().late()).isEqualTo(1);
    assertThat(List.of(epoch.result.size(), flushed.updates(), flushed.advances()))
        .containsExactly(0, 1, 1);
    assertThat(epoch.batch(Form.SLICE, 20, 300).updates()).isZero();
    assertThat(epoch.batch(Form.SLICE, 21).metrics().watermark()).isEqualTo(300);
  }

  @Test
  void flushWithNothingHeldBackIsNoUpdate() {
    Harness epoch = new Harness("epoch", TIGHT, DEFAULTS);
    epoch.strategy.flush();
    assertThat(epoch.manager.currentWatermark()).isEqualTo(NO_TIME);
    assertThat(epoch.batch(Form.SLICE, 0, 100).metrics().watermark()).isEqualTo(100);
  }

  @Test
  void conditionalJudgesTheRecordThatItUpdatesWith() {
    Harness conditional = new Harness("conditional", TIGHT, DEFAULTS);
    conditional.manager.advanceTo(1000);
    Outcome outcome = conditional.batch(Form.SLICE, 0, 100, 150, 151, 1000);
    assertThat(outcome.late()).containsExactly(0, 1, 2);
    assertThat(outcome.updates()).isEqualTo(3);
  }

  @Test
  void conditionalJudgesItsUpdatesInALongBatchToo() {
    Harness conditional = new Harness("conditional", TIGHT, DEFAULTS);
    conditional.manager.advanceTo(1000);
    long[] times = LongStream.range(0, 200).toArray();
    assertThat(conditional.batch(Form.SLICE, 0, times).late()).hasSize(200);
  }

  @Test
  void aTimeAtTheFutureLimitIsNotFuture() {
    for (String name : Strategies.names()) {
      Harness subject = new Harness(name, TIGHT.withMaxFutureSkew(Duration.ofMillis(5)), DEFAULTS);
      subject.manager.advanceTo(1000);
      Outcome outcome = subject.batch(Form.SLICE, 10, 15);
      assertThat(outcome.late()).as(name).containsExactly(0);
      assertThat(outcome.future()).as(name).isZero();
    }
  }

  @Test
  void aPartitionCheckpointsWhatEpochHoldsBack() {
    StrategyFactory epoch = Strategies.factory("epoch");
    PartitionStateManager original = new PartitionStateManager(0, TIGHT, epoch, () -> 0);
    original.processRecord(100);
    original.processRecord(200);

    PartitionStateManager restored = new PartitionStateManager(0, TIGHT, epoch, () -> 0);
    restored.restore(original.currentWatermark(), original.saveState());

    assertThat(restored.currentWatermark()).isEqualTo(100);
    restored.flush();
    assertThat(restored.currentWatermark()).isEqualTo(200);
  }

  private static List<Integer> sampledLate(StrategySettings settings, int size) {
    Harness sampled = new Harness("sampled", TIGHT, settings);
    sampled.manager.advanceTo(1);
    return sampled.batch(Form.SLICE, 0, new long[size]).late();
  }

  private static void assertRefused(String field, Runnable change) {
    assertThatIllegalArgumentException().isThrownBy(change::run).withMessageStartingWith(field);
  }
}
