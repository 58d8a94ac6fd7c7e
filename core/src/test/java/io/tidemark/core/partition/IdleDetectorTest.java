package io.tidemark.core.partition;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import io.tidemark.core.WatermarkConfig;
import io.tidemark.core.partition.IdleDetector.Input;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Two inputs of one reader, with a bound of 5 s, a timeout of 2 s and a tick every 200 ms. */
class IdleDetectorTest {
  private static final long TICK = 200;
  private static final long HOUR = 3_600_000;
  private static final long NEVER = Long.MAX_VALUE;

  private long now = 1_773_489_600_000L;
  private long position = now - 100 * HOUR;
  private IdleDetector detector;
  private Input a;
  private Input b;

  @BeforeEach
  void create() {
    create(ofSeconds(5), ofSeconds(2));
  }

  private void create(Duration bound, Duration timeout) {
    detector =
        new IdleDetector(
            WatermarkConfig.defaults().withMaxLateness(bound).withIdleTimeout(timeout));
    a = detector.newInput(() -> now);
    b = detector.newInput(() -> now);
  }

  private void read(Input input, long time) {
    if (input.isIdle()) {
      input.wake(time, now);
    }
    input.saw(time);
  }

  /** Returns how long it took until the condition held, or NEVER if not within the limit. */
  private long until(BooleanSupplier condition, long limit, Runnable eachTick) {
    for (long passed = TICK; passed <= limit; passed += TICK) {
      now += TICK;
      eachTick.run();
      detector.tick(List.of(a, b), now);
      if (condition.getAsBoolean()) {
        return passed;
      }
    }
    return NEVER;
  }

  private void run(long millis, Runnable eachTick) {
    until(() -> false, millis, eachTick);
  }

  private void bothLive() {
    read(a, now);
    read(b, now);
  }

  @Test
  void aLiveInputIdlesAfterTheTimeoutWhetherOrNotTheOtherGoesOn() {
    run(1000, this::bothLive);
    assertThat(until(b::isIdle, HOUR, () -> read(a, now))).isEqualTo(2000);
    assertThat(until(a::isIdle, HOUR, () -> {})).isEqualTo(2000);
  }

  @Test
  void anEmptyInputIdlesATimeoutAfterTheOtherIsSeenLive() {
    run(10_000, () -> {});
    assertThat(until(b::isIdle, HOUR, () -> read(a, now))).isEqualTo(TICK + 2000);
  }

  @ParameterizedTest
  @CsvSource({"200, 3000", "2000, 30000", "10000, 30000", "60000, 60000"})
  void aFirstFetchGetsFifteenTimeoutsButNoMoreThanHalfAMinute(long timeout, long expected) {
    create(ofSeconds(5), ofMillis(timeout));
    assertThat(until(b::isIdle, HOUR, () -> {})).isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(doubles = {0.1, 0.9, 1.1, 2, 50})
  void noTimerRunsWhileABacklogIsReadAtAnyPaceButTheClocks(double pace) {
    run(1000, this::bothLive);
    create();
    assertThat(until(b::isIdle, HOUR, () -> read(a, position += (long) (pace * TICK))))
        .isEqualTo(NEVER);
  }

  @Test
  void aBacklogWithTimesInWholeMinutesIsOneToo() {
    Runnable tenTimesAsFast = () -> read(a, (position += 10 * TICK) / 60_000 * 60_000);
    assertThat(until(b::isIdle, HOUR, tenTimesAsFast)).isEqualTo(NEVER);
  }

  @Test
  void theYoungEndOfABacklogIsNoSignOfSilence() {
    create(ofSeconds(60), ofSeconds(2));
    position = now - 50_000;
    assertThat(until(b::isIdle, 12_000, () -> read(a, position += 5 * TICK))).isEqualTo(NEVER);
  }

  @Test
  void aPauseInABacklogIsWaitedOutForHalfAMinute() {
    run(5000, () -> read(a, position += 50 * TICK));
    assertThat(until(() -> a.isIdle() || b.isIdle(), HOUR, () -> {})).isEqualTo(30_000);
  }

  @Test
  void soIsAPauseJustAsOneInputHasCaughtUpAndTheOtherWaitsItsTurn() {
    run(5000, () -> read(a, position += 50 * TICK));
    run(TICK, () -> read(a, now));
    assertThat(until(b::isIdle, HOUR, () -> {})).isGreaterThan(29_000).isLessThan(31_000);
  }

  @Test
  void afterABacklogLiveRecordsShowThatTheOtherIsSilent() {
    run(5000, () -> read(a, position += 50 * TICK));
    assertThat(until(b::isIdle, HOUR, () -> read(a, now))).isEqualTo(2000);
  }

  @ParameterizedTest
  @ValueSource(longs = {3 * HOUR, 4000, -HOUR / 2})
  void aStreamThatKeepsItsDistanceFromTheClockIsLiveAfterHalfAMinute(long age) {
    assertThat(until(b::isIdle, HOUR, () -> read(a, now - age))).isEqualTo(32_000);
    run(1000, () -> read(b, now - age));
    assertThat(until(b::isIdle, HOUR, () -> read(a, now - age))).isEqualTo(2000);

    run(1000, () -> read(b, now - age));
    position = now - age;
    now += HOUR; // And a backlog of it is still known for one.
    assertThat(until(b::isIdle, 60_000, () -> read(a, position += 10 * TICK))).isEqualTo(NEVER);
  }

  @ParameterizedTest
  @CsvSource({"200, 4000", "10000, 0", "20000, 4000", "5000, 60000"})
  void anOldStreamThatIsDisorderlyOrComesInBurstsLetsAnEmptyInputIdle(long every, int disorder) {
    create(ofMillis(disorder), ofSeconds(2));
    Random random = new Random(1);
    Runnable sometimes =
        () -> {
          if (now % every == 0) {
            read(a, now - 3 * HOUR - random.nextInt(disorder + 1));
          }
        };
    assertThat(until(b::isIdle, HOUR, sometimes)).isLessThan(120_000);
  }

  @Test
  void anOutageHoldsTheWatermarksThroughItsBacklogAndForAsLongAsItLasted() {
    run(1000, this::bothLive);
    position = now;
    run(10_000 - TICK, () -> {});
    assertThat(a.isIdle() && b.isIdle()).isTrue();
    run(TICK, () -> read(a, position));
    assertThat(until(() -> !detector.isHolding(), 60_000, () -> read(a, position += TICK / 2)))
        .isEqualTo(NEVER);
    assertThat(until(() -> !detector.isHolding(), HOUR, () -> read(a, now)))
        .isBetween(10_000 - TICK, 10_000L);
  }

  @Test
  void aReturnFromTrueSilenceHoldsNothing() {
    run(1000, this::bothLive);
    run(10_000, () -> {});
    read(a, now);
    assertThat(detector.isHolding()).isFalse();
    run(TICK, () -> {});
    read(b, now - HOUR); // Nor does one late sender, while another is live.
    assertThat(detector.isHolding()).isFalse();
  }

  @Test
  void withoutATimeoutItOnlyMeasuresSilence() {
    detector = new IdleDetector(WatermarkConfig.defaults());
    a = detector.newInput(() -> now);
    b = detector.newInput(() -> now);
    assertThat(until(b::isIdle, HOUR, () -> read(a, now))).isEqualTo(NEVER);
    assertThat(List.of(a.silentMillis(), b.silentMillis())).containsExactly(0L, HOUR);
  }
}
