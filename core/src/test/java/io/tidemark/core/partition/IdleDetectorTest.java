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
            WatermarkConfig.defaults().withMaxLateness(bound).withIdleTimeout(timeout), () -> now);
    a = detector.newInput(() -> now);
    b = detector.newInput(() -> now);
  }

  /** Returns how long it took until the condition held, or NEVER if not within the limit. */
  private long until(BooleanSupplier condition, long limit, Runnable eachTick) {
    for (long passed = TICK; passed <= limit; passed += TICK) {
      now += TICK;
      eachTick.run();
      detector.tick(List.of(a, b));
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
    a.saw(now);
    b.saw(now);
  }

  @Test
  void aLiveInputIdlesAfterTheTimeoutWhetherOrNotTheOtherGoesOn() {
    run(1000, this::bothLive);
    assertThat(until(b::isIdle, HOUR, () -> a.saw(now))).isEqualTo(2000);
    assertThat(until(a::isIdle, HOUR, () -> {})).isEqualTo(2000);
  }

  @Test
  void anEmptyInputIdlesATimeoutAfterTheOtherIsSeenLive() {
    run(10_000, () -> {});
    assertThat(until(b::isIdle, HOUR, () -> a.saw(now))).isEqualTo(TICK + 2000);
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
    assertThat(until(b::isIdle, HOUR, () -> a.saw(position += (long) (pace * TICK))))
        .isEqualTo(NEVER);
  }

  @Test
  void aBacklogWithTimesInWholeMinutesIsOneToo() {
    Runnable tenTimesAsFast = () -> a.saw((position += 10 * TICK) / 60_000 * 60_000);
    assertThat(until(b::isIdle, HOUR, tenTimesAsFast)).isEqualTo(NEVER);
  }

  @Test
  void theYoungEndOfABacklogIsNoSignOfSilence() {
    create(ofSeconds(60), ofSeconds(2));
    position = now - 50_000;
    assertThat(until(b::isIdle, 12_000, () -> a.saw(position += 5 * TICK))).isEqualTo(NEVER);
  }

  @Test
  void aPauseInABacklogIsWaitedOutForHalfAMinute() {
    run(5000, () -> a.saw(position += 50 * TICK));
    assertThat(until(() -> a.isIdle() || b.isIdle(), HOUR, () -> {})).isEqualTo(30_000);
  }

  @Test
  void soIsAPauseJustAsOneInputHasCaughtUpAndTheOtherWaitsItsTurn() {
    run(5000, () -> a.saw(position += 50 * TICK));
    run(TICK, () -> a.saw(now));
    assertThat(until(b::isIdle, HOUR, () -> {})).isGreaterThan(29_000).isLessThan(31_000);
  }

  @Test
  void afterABacklogLiveRecordsShowThatTheOtherIsSilent() {
    run(5000, () -> a.saw(position += 50 * TICK));
    assertThat(until(b::isIdle, HOUR, () -> a.saw(now))).isEqualTo(2000);
  }

  @ParameterizedTest
  @CsvSource({"10800000, 32000", "4000, 2200", "-1800000, 2200"})
  void aStreamThatKeepsItsDistanceFromTheClockIsLive(long age, long firstIdleAfter) {
    assertThat(until(b::isIdle, HOUR, () -> a.saw(now - age))).isEqualTo(firstIdleAfter);
    run(1000, () -> b.saw(now - age));
    assertThat(until(b::isIdle, HOUR, () -> a.saw(now - age))).isEqualTo(2000);

    run(1000, () -> b.saw(now - age));
    position = now - age;
    now += HOUR; // And a backlog of it is still known for one.
    assertThat(until(b::isIdle, 60_000, () -> a.saw(position += 10 * TICK))).isEqualTo(NEVER);
  }

  @ParameterizedTest
  @CsvSource({"15000, 3000, 20", "10800000, 3000, 45", "30000, 10000, 90", "10800000, 60000, 600"})
  void soIsOneWhoseDelayWanders(long delay, long by, long periodSeconds) {
    Runnable wandering =
        () -> a.saw(now - delay - (long) (by * Math.sin(now * 2e-3 * Math.PI / periodSeconds)));
    assertThat(until(b::isIdle, HOUR, wandering)).isLessThan(180_000);
  }

  @ParameterizedTest
  @CsvSource({"2.0, 40", "2.2, 40", "2.0, 10", "3.0, 60", "1.6, 35"})
  void inputsThatTakeTurnsAreNoSuchStreamEvenIfTheyNeverCatchUp(double pace, long turnSeconds) {
    long[] positions = {position, position};
    Runnable inTurns =
        () -> {
          int turn = (int) (now / (1000 * turnSeconds) % 2);
          List.of(a, b).get(turn).saw(positions[turn] += (long) (pace * TICK));
        };
    assertThat(until(() -> a.isIdle() || b.isIdle(), HOUR, inTurns)).isEqualTo(NEVER);
  }

  @ParameterizedTest
  @CsvSource({"200, 4000", "10000, 0", "20000, 4000", "5000, 60000"})
  void anOldStreamThatIsDisorderlyOrComesInBurstsLetsAnEmptyInputIdle(long every, int disorder) {
    create(ofMillis(disorder), ofSeconds(2));
    Random random = new Random(1);
    Runnable sometimes =
        () -> {
          if (now % every == 0) {
            a.saw(now - 3 * HOUR - random.nextInt(disorder + 1));
          }
        };
    assertThat(until(b::isIdle, HOUR, sometimes)).isLessThan(120_000);
  }

  private void outage(long millis) {
    run(1000, this::bothLive);
    position = now;
    run(millis - TICK, () -> {});
    assertThat(a.isIdle() && b.isIdle()).isTrue();
    run(TICK, () -> a.saw(position + 1));
  }

  @Test
  void anOutageWakesAllAndHoldsThroughItsBacklogAndHalfAMinuteMore() {
    outage(600_000);
    assertThat(b.isIdle()).isFalse();
    Runnable twiceAsFast = () -> a.saw(Math.min(now, position += 2 * TICK));
    assertThat(until(() -> !detector.isHolding(), HOUR, twiceAsFast)).isBetween(625_000L, 630_000L);
  }

  @Test
  void aReaderThatDoesNotCatchUpHoldsOnlyForAsLongAsTheOutageLasted() {
    outage(10_000);
    assertThat(until(() -> !detector.isHolding(), HOUR, () -> a.saw(position += TICK / 2)))
        .isEqualTo(10_000);
  }

  @Test
  void aBacklogThatWasThereBeforeIsNotHeldToItsEnd() {
    run(45_000, () -> {});
    assertThat(until(() -> !detector.isHolding(), HOUR, () -> a.saw(position += 10 * TICK)))
        .isEqualTo(TICK + 30_000);
    assertThat(b.isIdle()).isFalse();
  }

  @Test
  void anInputThatWasWokenInVainIsNotWokenAgain() {
    outage(10_000);
    run(120_000, () -> {});
    run(TICK, () -> a.saw(position + 2));
    assertThat(detector.isHolding() && b.isIdle()).isTrue();
  }

  @Test
  void aReturnFromTrueSilenceHoldsNothing() {
    run(1000, this::bothLive);
    run(10_000, () -> {});
    a.saw(now);
    assertThat(detector.isHolding()).isFalse();
    run(TICK, () -> {});
    b.saw(now - HOUR); // Nor does one late sender, while another is live.
    assertThat(detector.isHolding()).isFalse();
  }

  @Test
  void withoutATimeoutItOnlyMeasuresSilence() {
    detector = new IdleDetector(WatermarkConfig.defaults(), () -> now);
    a = detector.newInput(() -> now);
    b = detector.newInput(() -> now);
    assertThat(until(b::isIdle, HOUR, () -> a.saw(now))).isEqualTo(NEVER);
    assertThat(List.of(a.silentMillis(), b.silentMillis())).containsExactly(0L, HOUR);
  }
}
