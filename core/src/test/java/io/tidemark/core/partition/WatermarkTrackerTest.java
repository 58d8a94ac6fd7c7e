package io.tidemark.core.partition;

import static io.tidemark.core.EventTime.NO_TIME;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.tidemark.core.BatchResult;
import io.tidemark.core.PerRecordStrategy;
import io.tidemark.core.StrategyFactory;
import io.tidemark.core.TimeColumn;
import io.tidemark.core.WatermarkConfig;
import java.nio.LongBuffer;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class WatermarkTrackerTest extends Fixture {
  private WatermarkTracker<String> tracker = tracker(STRICT, PerRecordStrategy::new);

  private WatermarkTracker<String> tracker(WatermarkConfig config, StrategyFactory strategy) {
    WatermarkTracker<String> made = new WatermarkTracker<>(config, strategy, clock::get);
    made.add("a");
    made.add("b");
    return made;
  }

  private BatchResult read(String id, long... times) {
    return tracker.process(id, times, 0, times.length);
  }

  private long advanceAfter(long millis) {
    clock.addAndGet(millis);
    return tracker.advance();
  }

  @Test
  void onlyAdvanceMovesTheMergedWatermarkWhichIsTheLeast() {
    read("a", 900);
    assertThat(tracker.advance()).isEqualTo(NO_TIME);
    assertThat(tracker.holdingBack()).contains("b");
    assertThat(tracker.process("b", List.of(700L, 600L), time -> time).isLate(1)).isTrue();
    assertThat(tracker.currentWatermark()).isEqualTo(NO_TIME);
    assertThat(tracker.advance()).isEqualTo(700);
    assertThat(tracker.advance()).isEqualTo(NO_TIME);
    tracker.process("b", new TimeColumn().wrap(LongBuffer.wrap(new long[] {950})));
    assertThat(tracker.advance()).isEqualTo(900);
    assertThat(tracker.partitionWatermark("b")).isEqualTo(950);
    assertThat(tracker.metrics("b").dropped()).isEqualTo(1);
  }

  @Test
  void aPartitionThatWakesIsJudgedAgainstTheMergedWatermark() {
    read("a", 1000);
    read("b", 800);
    assertThat(tracker.advance()).isEqualTo(800);
    clock.addAndGet(TIMEOUT);
    read("a", 1500);
    read("b", NO_TIME, Long.MAX_VALUE);
    assertThat(tracker.advance()).isEqualTo(1500);
    assertThat(tracker.isIdle("b")).isTrue();

    BatchResult verdicts = read("b", NO_TIME, 1499, 1500);
    assertThat(List.of(verdicts.isLate(1), verdicts.isLate(2))).containsExactly(true, false);
    read("a", 1600);
    assertThat(tracker.advance()).isEqualTo(NO_TIME);
    assertThat(tracker.holdingBack()).contains("b");
    assertThat(log.lines).singleElement().asString().contains("partition b", "maxFutureSkew");
  }

  @Test
  void theStrategyIsFlushedBeforeIdling() {
    tracker = tracker(STRICT, HoldingStrategy::new);
    read("a", 1000);
    read("b", 900);
    assertThat(tracker.advance()).isEqualTo(NO_TIME);
    assertThat(advanceAfter(TIMEOUT - 1)).isEqualTo(NO_TIME);
    assertThat(advanceAfter(1)).isEqualTo(1000);
    assertThat(tracker.holdingBack()).isEmpty();
  }

  @Test
  void aPartitionThatWaitsItsTurnInABacklogLosesNothing() {
    for (String id : List.of("a", "b")) {
      for (long time = -1_000_000; time < 0; time += 10_000) {
        assertThat(read(id, time).lateCount()).isZero();
        advanceAfter(100);
      }
    }
    assertThat(tracker.currentWatermark()).isEqualTo(-10_000);
  }

  @Test
  void norDoesOneThatComesBackSecondAfterAnOutage() {
    read("a", 1000);
    read("b", 1000);
    tracker.advance();
    advanceAfter(5000);
    read("a", 1001, 6000);
    assertThat(advanceAfter(100)).isEqualTo(NO_TIME);
    assertThat(read("b", 1001, 5900).lateCount()).isZero();
    assertThat(advanceAfter(100)).isEqualTo(5900);
  }

  @Test
  void norOneThatIsPolledSecondAfterTheEngineWasBlocked() {
    read("a", 1000);
    read("b", 1000);
    tracker.advance();
    clock.addAndGet(15_000);
    read("a", 1001, 16_000);
    assertThat(advanceAfter(0)).isEqualTo(NO_TIME);
    assertThat(read("b", 1001, 16_000).lateCount()).isZero();
  }

  @Test
  void aPartitionThatTheEngineHasPausedStaysActive() {
    for (int second = 0; second < 100; second++) {
      read("a", clock.addAndGet(1000));
      tracker.keepActive("b");
      assertThat(tracker.advance()).isEqualTo(NO_TIME);
    }
  }

  @Test
  void aRestoreGoesBackSoThatNothingReadAgainIsLate() {
    read("a", 100);
    read("b", 100);
    tracker.advance();
    TrackerState<String> snapshot = tracker.saveState();
    for (int attempt = 0; attempt < 2; attempt++) {
      assertThat(read("a", 101, 900).lateCount() + read("b", 101, 900).lateCount()).isZero();
      assertThat(tracker.advance()).isEqualTo(900);
      tracker.restoreState(snapshot);
    }
  }

  @Test
  void aPartitionWhoseTimesStandStillIsNamed() {
    for (int second = 0; second < 90; second++) {
      read("a", clock.get());
      read("b", START);
      advanceAfter(1000);
    }
    assertThat(log.lines).singleElement().asString().contains("partition b", "have not risen");
  }

  @Test
  void aPartitionsSuccessorCanBeAddedBeforeTheMergeLetsGoOfIt() {
    read("a", 100);
    read("b", 900);
    tracker.advance();
    tracker.remove("a");
    tracker.add("a");
    assertThat(tracker.advance()).isEqualTo(NO_TIME);
    assertThat(read("a", 99, 100).lateCount()).isEqualTo(1);
    tracker.remove("a");
    assertThat(tracker.advance()).isEqualTo(900);
    assertThat(tracker.partitions()).containsExactly("b");
  }

  @Test
  void aSilentPartitionIsNamedOnceAMinute() {
    tracker = tracker(STRICT.withoutIdleTimeout(), PerRecordStrategy::new);
    for (int second = 1; second < 180; second++) {
      read("a", clock.get());
      advanceAfter(1000);
    }
    assertThat(log.lines)
        .hasSize(2)
        .allSatisfy(line -> assertThat(line).contains("partition b", "set idleTimeout"));
  }

  @Test
  void aRefusalNamesItsCauseAndChangesNothing() {
    read("a", 700);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> tracker.add("a"))
        .withMessageContaining("a");
    assertThatIllegalArgumentException().isThrownBy(() -> read("c", 1)).withMessageContaining("c");
    TrackerState<String> before = tracker.saveState();
    TrackerState<String> micros =
        tracker(STRICT.withTimeUnit(TimeUnit.MICROSECONDS), PerRecordStrategy::new).saveState();
    assertThatIllegalArgumentException()
        .isThrownBy(() -> tracker.restoreState(micros))
        .withMessageContaining("MICROSECONDS");
    assertThat(tracker.saveState()).isEqualTo(before);
  }
}
