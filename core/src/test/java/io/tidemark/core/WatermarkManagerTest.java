package io.tidemark.core;

import static io.tidemark.core.EventTime.NO_TIME;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.math.BigInteger;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WatermarkManagerTest {
  private static final WatermarkConfig CONFIG =
      WatermarkConfig.defaults()
          .withMaxLateness(Duration.ofMillis(10))
          .withMinAdvance(Duration.ofMillis(5))
          .withoutMaxFutureSkew();

  private final WatermarkManager manager = new WatermarkManager(3, CONFIG);

  @Test
  void startsWithNoWatermarkAndNothingLate() {
    WatermarkManager fresh = WatermarkManager.withDefaults(7);
    assertThat(fresh.isLate(NO_TIME + 1)).isEqualTo(Verdict.ON_TIME);
    assertThat(fresh.metrics()).isEqualTo(new WatermarkMetrics(NO_TIME, NO_TIME, 0, 0, 0));
    assertThat(fresh.partitionId()).isEqualTo(7);
    assertThat(fresh.config()).isEqualTo(WatermarkConfig.defaults());
  }

  @Test
  void takesOnlyStepsGreaterThanMinAdvance() {
    assertThat(manager.update(100)).isTrue();
    assertThat(manager.update(105)).isFalse();
    assertThat(manager.lastEventTime()).isEqualTo(105);
    assertThat(manager.currentWatermark()).isEqualTo(90);
    assertThat(manager.update(106)).isTrue();
    assertThat(manager.update(20)).isFalse();
    assertThat(manager.metrics()).isEqualTo(new WatermarkMetrics(96, 20, 0, 0, 0));
  }

  @Test
  void anUntimedRecordChangesNothing() {
    manager.update(100);
    assertThat(manager.update(NO_TIME)).isFalse();
    manager.noteEventTime(NO_TIME);
    assertThat(manager.isLate(NO_TIME).late()).isFalse();
    assertThat(manager.isLate(NO_TIME, 0).late()).isFalse();
    assertThat(manager.metrics()).isEqualTo(new WatermarkMetrics(90, 100, 0, 0, 0));
  }

  @ParameterizedTest
  @CsvSource({"DROP,LATE_DROP,2", "PROCESS_WITH_WARNING,LATE_WARN,0", "PROCESS_ALL,LATE_PASS,0"})
  void countsLateRecordsUnderEveryPolicy(LatePolicy policy, Verdict verdict, long dropped) {
    WatermarkManager judged = new WatermarkManager(0, CONFIG.withLatePolicy(policy));
    judged.update(100);
    assertThat(List.of(judged.isLate(90), judged.isLate(90, 0))).containsOnly(Verdict.ON_TIME);
    assertThat(List.of(judged.isLate(89), judged.isLate(89, 0))).containsOnly(verdict);
    assertThat(verdict.late()).isTrue();
    assertThat(judged.metrics()).isEqualTo(new WatermarkMetrics(90, 100, 2, dropped, 0));
  }

  @Test
  void advanceToIgnoresMinAdvanceAndNeverGoesBack() {
    assertThat(manager.advanceTo(NO_TIME)).isFalse();
    assertThat(manager.advanceTo(-1)).isTrue();
    assertThat(manager.advanceTo(0)).isTrue();
    assertThat(manager.advanceTo(0)).isFalse();
    assertThat(manager.advanceTo(-7)).isFalse();
    assertThat(manager.metrics()).isEqualTo(new WatermarkMetrics(0, NO_TIME, 0, 0, 0));
  }

  @Test
  void aFutureTimeIsCountedOnceAndOtherwiseUntimed() {
    WatermarkManager guarded =
        new WatermarkManager(0, CONFIG.withMaxFutureSkew(Duration.ofMillis(50)), () -> 1000);
    assertThat(guarded.now()).isEqualTo(1000);
    assertThat(guarded.update(1051)).isFalse();
    assertThat(guarded.update(1050)).isTrue();
    guarded.advanceTo(5000);
    assertThat(guarded.isLate(1051).late()).isFalse();
    assertThat(guarded.isLate(1050).late()).isTrue();
    assertThat(guarded.isLate(1051, 1001).late()).isTrue();
    assertThat(guarded.metrics()).isEqualTo(new WatermarkMetrics(5000, 1050, 2, 0, 1));
  }

  @Test
  void theClockIsReadOnlyForATimeAboveTheLastLimit() {
    Deque<Long> readings = new ArrayDeque<>(List.of(1000L, 2000L));
    WatermarkManager guarded =
        new WatermarkManager(0, WatermarkConfig.defaults(), readings::remove);
    guarded.update(1000);
    guarded.update(3_601_000);
    assertThat(guarded.isLate(5).late()).isTrue();
    assertThat(readings).hasSize(1);
    assertThat(guarded.update(3_602_000)).isTrue();
    assertThat(guarded.knownFutureLimit()).isEqualTo(3_602_000);
  }

  @Test
  void futureTimesGetOneWarningThatNamesTheSetting() {
    List<String> warnings = new ArrayList<>();
    var guarded = new WatermarkManager(0, WatermarkConfig.defaults(), () -> 0, warnings::add);
    guarded.update(3_600_000);
    assertThat(warnings).isEmpty();
    for (int i = 0; i < 1000; i++) {
      guarded.update(3_600_001);
    }
    assertThat(warnings).singleElement().asString().contains("than 1h ahead", "maxFutureSkew");
  }

  @Test
  void withoutTheGuardTheClockIsNeverRead() {
    WatermarkManager unguarded =
        new WatermarkManager(
            0,
            CONFIG,
            () -> {
              throw new AssertionError("read the clock");
            });
    assertThat(unguarded.update(Long.MAX_VALUE)).isTrue();
    assertThat(unguarded.isLate(5).late()).isTrue();
  }

  @Test
  void resetClearsOnlyTheCounters() {
    manager.update(100);
    manager.noteEventTime(70);
    manager.countLate(4);
    manager.countLate(0);
    manager.countFuture(2);
    assertThatIllegalArgumentException().isThrownBy(() -> manager.countLate(-1));
    assertThat(manager.metrics()).isEqualTo(new WatermarkMetrics(90, 70, 4, 0, 2));
    manager.resetMetrics();
    assertThat(manager.metrics()).isEqualTo(new WatermarkMetrics(90, 70, 0, 0, 0));
  }

  @Property(seed = "1")
  void movesAsUnboundedIntegersWould(
      @ForAll @LongRange(min = 0) long maxLateness,
      @ForAll @LongRange(min = 0) long minAdvance,
      @ForAll List<@LongRange(min = NO_TIME + 1) Long> times) {
    WatermarkManager subject =
        new WatermarkManager(
            0,
            CONFIG
                .withMaxLateness(Duration.ofMillis(maxLateness))
                .withMinAdvance(Duration.ofMillis(minAdvance)));
    BigInteger expected = null;
    for (long time : times) {
      BigInteger candidate = big(time).subtract(big(maxLateness)).max(big(NO_TIME + 1));
      boolean moves = expected == null || candidate.compareTo(expected.add(big(minAdvance))) > 0;
      expected = moves ? candidate : expected;
      assertThat(subject.update(time)).isEqualTo(moves);
      assertThat(subject.currentWatermark()).isEqualTo(expected.longValueExact());
    }
  }

  private static BigInteger big(long value) {
    return BigInteger.valueOf(value);
  }
}
