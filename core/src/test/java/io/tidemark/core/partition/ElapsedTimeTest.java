package io.tidemark.core.partition;

import static org.assertj.core.api.Assertions.assertThat;

import io.tidemark.core.LatePolicy;
import io.tidemark.core.LateWarnings;
import io.tidemark.core.PerRecordStrategy;
import io.tidemark.core.WatermarkConfig;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

/** Setting the wall clock changes nothing that goes by elapsed time. */
class ElapsedTimeTest extends Fixture {
  private static final long HOUR = 3_600_000;

  @Test
  void anInjectedClockThatIsSetBackDelaysNoIdleness() throws Exception {
    try (Coordinator<Event> coordinator = builder().start(this::sink)) {
      clock.addAndGet(TIMEOUT - 10);
      coordinator.awaitDelivered();
      clock.addAndGet(-HOUR);
      coordinator.awaitDelivered();
      clock.addAndGet(9);
      coordinator.awaitDelivered();
      assertThat(coordinator.isIdle(0)).isFalse();
      clock.incrementAndGet();
      coordinator.awaitDelivered();
      assertThat(coordinator.isIdle(0)).isTrue();
    }
  }

  @Test
  void aRestingWorkerNoticesThatTheClockWasSetBack() throws Exception {
    try (Coordinator<Event> coordinator = builder().start(this::sink)) {
      clock.addAndGet(-HOUR);
      until(() -> coordinator.isIdle(0) || clock.addAndGet(5) >= START);
      assertThat(clock.get()).isLessThan(START);
    }
  }

  @Test
  void warningsAndRatesGoOnWhenTheClockIsSetBack() {
    var partition =
        new PartitionStateManager(
            0,
            STRICT.withLatePolicy(LatePolicy.PROCESS_WITH_WARNING),
            PerRecordStrategy::new,
            clock::get);
    partition.processBatch(new long[] {100, 1}, 0, 2);
    clock.addAndGet(-HOUR);
    partition.processRecord(2);
    assertThat(log.lines).hasSize(1);
    clock.addAndGet(LateWarnings.INTERVAL_MILLIS);
    partition.processRecord(3);
    assertThat(log.lines).hasSize(2);
    assertThat(partition.metrics().elapsed()).hasMillis(LateWarnings.INTERVAL_MILLIS);

    clock.set(Long.MAX_VALUE);
    partition.flush();
    assertThat(partition.metrics().elapsed()).hasMillis(Long.MAX_VALUE);
  }

  @Test
  void aStrategyIsFlushedOnceWhenTheClockIsSetBack() {
    var partition = new PartitionStateManager(0, STRICT, HoldingStrategy::new, clock::get);
    partition.processRecord(10);
    clock.addAndGet(-HOUR);
    partition.processRecord(20);
    partition.processRecord(30);
    assertThat(partition.currentWatermark()).isEqualTo(20);
    assertThat(partition.metrics().updates()).isEqualTo(1);
  }

  @Test
  void besideASteadyClockTheWallClockOnlyGuardsTheFuture() throws Exception {
    AtomicLong steady = new AtomicLong(-77);
    try (Coordinator<Event> coordinator =
        builder()
            .config(STRICT.withMaxFutureSkew(Duration.ZERO))
            .clocks(new Clocks(clock::get, steady::get))
            .start(this::sink)) {
      coordinator.submit(new Event(0, clock.addAndGet(HOUR)));
      coordinator.awaitDelivered();
      assertThat(coordinator.currentWatermark()).isEqualTo(START + HOUR);
      clock.addAndGet(HOUR);
      coordinator.awaitDelivered();
      assertThat(coordinator.isIdle(0)).isFalse();

      clock.set(0);
      steady.addAndGet(TIMEOUT);
      until(() -> coordinator.isIdle(0));
      assertThat(coordinator.metrics(0).elapsed()).hasMillis(TIMEOUT);
    }
  }

  @Test
  void theSystemsSteadyClockIsNanoTime() {
    long before = System.nanoTime() / 1_000_000;
    assertThat(new Stopwatch(Clocks.system(WatermarkConfig.defaults())).steady())
        .isBetween(before, System.nanoTime() / 1_000_000);
  }
}
