package io.tidemark.core.partition;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.tidemark.core.BatchResult;
import io.tidemark.core.BatchStrategy;
import io.tidemark.core.LatePolicy;
import io.tidemark.core.LateWarnings;
import io.tidemark.core.WatermarkManager;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Workers at rest take no steps, yet all that goes by the clock happens with nobody asking. */
class TimekeeperTest extends Fixture {
  private final AtomicInteger readings = new AtomicInteger();
  private final AtomicInteger steps = new AtomicInteger();

  /** Counts batches, and holds its time back until the clock shows {@code releaseAt}. */
  private BatchStrategy counting(WatermarkManager manager, long releaseAt) {
    BatchStrategy holding = new HoldingStrategy(manager);
    return (times, offset, length, result) -> {
      steps.incrementAndGet();
      holding.process(times, offset, length, result);
      if (manager.now() >= releaseAt) {
        holding.flush(new BatchResult());
      }
    };
  }

  private CoordinatorBuilder<Event> watched(long releaseAt) {
    return builder()
        .strategy(manager -> counting(manager, releaseAt))
        .clock(
            () -> {
              readings.incrementAndGet();
              return clock.get();
            });
  }

  private void awaitReadings(int count) throws InterruptedException {
    int goal = readings.get() + count;
    until(() -> readings.get() >= goal);
  }

  @Test
  void whileTheClockStandsNoWorkerTakesAStep() throws Exception {
    try (Coordinator<Event> coordinator =
        watched(Long.MAX_VALUE)
            .config(STRICT.withIdleTimeout(Duration.ofMillis(4)))
            .partitions(8)
            .start(this::sink)) {
      coordinator.submit(new Event(0, 1));
      awaitReadings(50);
      until(() -> !diary.isEmpty());
      assertThat(steps).hasValue(1);
    }
  }

  @Test
  void withATimeoutOfZeroEachWorkerIdlesAndThenRests() throws Exception {
    try (Coordinator<Event> coordinator =
        watched(Long.MAX_VALUE)
            .config(STRICT.withIdleTimeout(Duration.ZERO))
            .partitions(50)
            .start(this::sink)) {
      until(() -> IntStream.range(0, 50).allMatch(coordinator::isIdle));
      clock.addAndGet(TIMEOUT);
      awaitReadings(3);
      assertThat(steps).hasValue(50);
      until(() -> coordinator.metrics(0).elapsed().toMillis() == TIMEOUT);

      coordinator.submit(Event.to(0, 50, 1));
      until(() -> coordinator.isIdle(0));
      assertThat(diary).containsExactly("p0 1");
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {10, 5000})
  void aTimeThatTheStrategyHoldsBackIsReleasedWithoutAnIdleTimeout(int epoch) throws Exception {
    try (Coordinator<Event> coordinator =
        watched(START + epoch).config(STRICT.withoutIdleTimeout()).start(this::sink)) {
      coordinator.submit(new Event(0, 8));
      until(() -> steps.get() == 1);
      clock.set(START + epoch - 1);
      until(() -> steps.get() == 2);
      clock.set(START + (epoch == 10 ? epoch : 2L * epoch));
      until(() -> diary.contains("W 8"));
      assertThat(steps).hasValue(3);
    }
  }

  @Test
  void aWarningThatIsHeldBackComesAlsoFromAnIdlePartition() throws Exception {
    try (Coordinator<Event> coordinator =
        builder()
            .config(STRICT.withLatePolicy(LatePolicy.PROCESS_WITH_WARNING))
            .start(this::sink)) {
      coordinator.submitAll(List.of(new Event(0, 9), new Event(0, 1)));
      coordinator.awaitDelivered();
      coordinator.submit(new Event(0, 2));
      coordinator.awaitDelivered();
      clock.addAndGet(TIMEOUT);
      until(() -> coordinator.isIdle(0));
      assertThat(log.lines).hasSize(1);
      clock.set(START + LateWarnings.INTERVAL_MILLIS);
      until(() -> log.lines.size() == 2);
    }
  }

  @Test
  void aClockThatThrowsAtRestFailsTheCoordinator() throws Exception {
    Coordinator<Event> coordinator =
        builder().clock(() -> Math.negateExact(clock.get())).start(this::sink);
    clock.set(Long.MIN_VALUE);
    until(() -> !log.lines.isEmpty());
    assertThat(catchThrowable(() -> coordinator.submit(new Event(0, 1))))
        .hasCauseInstanceOf(ArithmeticException.class);
    assertThatThrownBy(coordinator::close).hasMessageStartingWith("the timekeeper failed");
  }

  @Test
  void theTickSuitsTheTimeoutButNeverSpins() {
    assertThat(Stream.of(0, 40, 30_000))
        .map(millis -> Timekeeper.tickMillis(STRICT.withIdleTimeout(Duration.ofMillis(millis))))
        .containsExactly(1L, 10L, 100L);
  }
}
