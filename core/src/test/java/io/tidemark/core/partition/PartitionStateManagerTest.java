package io.tidemark.core.partition;

import static io.tidemark.core.EventTime.NO_TIME;
import static org.assertj.core.api.Assertions.assertThat;

import io.tidemark.core.BatchResult;
import io.tidemark.core.LatePolicy;
import io.tidemark.core.LateWarnings;
import io.tidemark.core.PerRecordStrategy;
import io.tidemark.core.TimeColumn;
import io.tidemark.core.Verdict;
import io.tidemark.core.WatermarkConfig;
import java.nio.LongBuffer;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class PartitionStateManagerTest extends Fixture {
  private PartitionStateManager partition(WatermarkConfig config) {
    return new PartitionStateManager(7, config, PerRecordStrategy::new, clock::get);
  }

  @ParameterizedTest
  @EnumSource(LatePolicy.class)
  void aRecordGetsItsPolicysVerdict(LatePolicy policy) {
    var partition =
        new PartitionStateManager(7, STRICT.withLatePolicy(policy), PerRecordStrategy::new);
    assertThat(partition.advanceTo(10)).isTrue();
    assertThat(partition.advanceTo(5)).isFalse();
    assertThat(partition.processRecord(10)).isEqualTo(Verdict.ON_TIME);
    assertThat(partition.processRecord(9)).isEqualTo(policy.lateVerdict());
    assertThat(partition.metrics().dropped()).isEqualTo(policy == LatePolicy.DROP ? 1 : 0);
    assertThat(log.lines).hasSize(policy == LatePolicy.PROCESS_WITH_WARNING ? 1 : 0);
    assertThat(partition.partitionId()).isEqualTo(7);
  }

  @Test
  void itIsIdleAndFlushedOnceTheTimeoutHasPassedWithoutATimedRecord() {
    var partition = new PartitionStateManager(7, STRICT, HoldingStrategy::new, clock::get);
    List<Runnable> forms =
        List.of(
            () -> partition.processRecord(clock.get()),
            () -> partition.processBatch(List.of(NO_TIME, clock.get()), time -> time),
            () ->
                partition.processBatch(
                    new TimeColumn().wrap(LongBuffer.wrap(new long[] {NO_TIME, clock.get()}))));
    for (Runnable timedRecord : forms) {
      long time = clock.get();
      timedRecord.run();
      clock.addAndGet(TIMEOUT - 1);
      partition.processRecord(NO_TIME);
      assertThat(partition.isIdle()).isFalse();
      clock.incrementAndGet();
      assertThat(partition.isIdle()).isTrue();
      assertThat(partition.currentWatermark()).isEqualTo(time);
    }
  }

  @Test
  void metricsCountEachRecordOnce() {
    PartitionStateManager partition = partition(STRICT.withMaxFutureSkew(Duration.ZERO));
    long began = System.nanoTime();
    assertThat(partition.processBatch(new long[] {0, 10, 5, 20, NO_TIME, 9000}, 1, 5).isLate(1))
        .isTrue();
    clock.addAndGet(2000);
    assertThat(partition.processBatch(List.of(3000L, 15L, 3000L), time -> time).isLate(1)).isTrue();
    partition.flush();

    PartitionMetrics metrics = partition.metrics();
    assertThat(metrics.records()).isEqualTo(8);
    assertThat(metrics.processed()).isEqualTo(6);
    assertThat(metrics.late()).isEqualTo(2);
    assertThat(metrics.future()).isEqualTo(1);
    assertThat(metrics.batches()).isEqualTo(2);
    assertThat(metrics.lateRate()).isEqualTo(0.25);
    assertThat(metrics.updatesPerSecond()).isEqualTo(3.0);
    assertThat(metrics.advanceShare()).isEqualTo(0.5);
    assertThat(metrics.totalBatchLatency())
        .isPositive()
        .isLessThan(Duration.ofNanos(System.nanoTime() - began));
  }

  @Test
  void latenciesLeaveOutEmptyBatches() {
    MetricsRecorder recorder = new MetricsRecorder(false);
    assertThat(recorder.snapshot(0).meanBatchLatency()).isZero();
    assertThat(recorder.snapshot(0).updatesPerSecond()).isZero();
    assertThat(recorder.snapshot(0).elapsed()).isZero();
    BatchResult batch = new BatchResult();
    recorder.add(batch, 1000, 0);
    batch.begin(1);
    recorder.add(batch, 30, 50);
    recorder.add(batch, 10, 20);
    assertThat(recorder.snapshot(0).meanBatchLatency()).hasNanos(20);
    assertThat(recorder.snapshot(0).maxBatchLatency()).hasNanos(30);
  }

  @Test
  void theClockIsReadOnceABatch() {
    WatermarkConfig config =
        STRICT.withMaxFutureSkew(Duration.ZERO).withLatePolicy(LatePolicy.PROCESS_WITH_WARNING);
    var partition =
        new PartitionStateManager(0, config, PerRecordStrategy::new, clock::getAndIncrement);
    partition.processBatch(new long[] {5, 1, 2}, 0, 3);
    partition.processBatch(List.of(6L, 1L), time -> time);
    partition.flush();
    assertThat(clock).hasValue(START + 4);
  }

  @Test
  void aFlushReleasesAndCountsWhatTheStrategyHeld() {
    var partition = new PartitionStateManager(0, STRICT, HoldingStrategy::new, clock::get);
    partition.processRecord(40);
    partition.flush();
    assertThat(partition.currentWatermark()).isEqualTo(40);
    assertThat(partition.metrics().advances()).isEqualTo(1);
  }

  @Test
  void warningsAreSummedUpAndRateLimitedAndNoneIsLost() {
    PartitionStateManager partition =
        partition(STRICT.withLatePolicy(LatePolicy.PROCESS_WITH_WARNING));
    partition.processRecord(100);
    partition.processRecord(1);
    clock.addAndGet(LateWarnings.INTERVAL_MILLIS - 1);
    partition.processBatch(new long[] {1, 2, 3}, 0, 3);
    assertThat(log.lines).hasSize(1);
    clock.incrementAndGet();
    partition.processRecord(200);
    partition.processBatch(new long[] {1, 2}, 0, 2);
    partition.flush();
    partition.flush();
    assertThat(log.lines)
        .containsExactly(
            "WARNING partition 7 let 1 late record pass; its watermark is 100",
            "WARNING partition 7 let 3 late records pass; its watermark is 200",
            "WARNING partition 7 let 2 late records pass; its watermark is 200");
  }
}
