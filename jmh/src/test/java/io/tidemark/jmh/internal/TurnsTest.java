package io.tidemark.jmh.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.channels.Selector;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** The turns run on a clock that the laps move themselves. */
class TurnsTest {
  private static final long MILLIS = 1_000_000;

  private long now;
  private long compilerNanos;
  private long[] garbage = {};

  @Test
  void aRarePauseCountsInFull() throws Exception {
    int[] laps = {0};
    Turns turns = turnsOf(() -> now += ++laps[0] % 10 == 0 ? 52 * MILLIS : 2 * MILLIS);
    take(turns, 1_000);
    assertThat(turns.figures())
        .containsEntry(TurnFigure.TIME, 7_000.0)
        .doesNotContainKey(TurnFigure.LATE_SHARE);
  }

  @Test
  void aSleepIsTheThreadsOwnTime() throws Exception {
    OwnClock clock = new OwnClock();
    Thread.sleep(50);
    assertThat(clock.getAsLong()).isGreaterThanOrEqualTo(50 * MILLIS);
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void soIsAWaitForInput() throws Exception {
    try (Selector nothing = Selector.open()) {
      OwnClock clock = new OwnClock();
      nothing.select(50);
      assertThat(clock.getAsLong()).isGreaterThanOrEqualTo(45 * MILLIS);
    }
  }

  @Test
  void shortLapsAreGatheredIntoTurnsOfAMillisecond() throws Exception {
    Turns turns = turnsOf(() -> now += MILLIS / 100);
    take(turns, 10);
    turns.reset();
    take(turns, 1);
    assertThat(turns.operations()).isEqualTo(100 * 1_000);
    assertThat(turns.figures()).containsEntry(TurnFigure.TIME, 10.0);
  }

  @Test
  void allocationIsChargedToTheCellThatMadeIt() throws Exception {
    Turns wasteful = turnsOf(this::allocate);
    Turns frugal = turnsOf(() -> now += MILLIS);
    for (int turn = 0; turn < 100; turn++) {
      wasteful.take();
      frugal.take();
    }
    assertThat(wasteful.figures().get(TurnFigure.BYTES)).isBetween(80.0, 82.0);
    assertThat(frugal.allocates()).isFalse();
  }

  @Test
  void warmingLastsWhileTheCompilerWorks() throws Exception {
    warm(
        turnsOf(
            () -> {
              now += MILLIS;
              compilerNanos = Math.min(now, 3_000 * MILLIS);
            }));
    assertThat(now).isBetween(3_000 * MILLIS, 3_200 * MILLIS);
  }

  @Test
  void aCellThatGoesOnAllocatingIsGivenASecond() throws Exception {
    assertThat(warm(turnsOf(this::allocate))).isTrue();
    assertThat(now).isBetween(1_000 * MILLIS, 1_200 * MILLIS);
  }

  @Test
  void slowCodeThatAllocatesGetsTheCallsThatTheCompilerWaitsFor() throws Exception {
    int[] laps = {0};
    warm(
        turnsOf(
            () -> {
              now += MILLIS;
              if (++laps[0] <= 5) {
                now += 600 * MILLIS;
                allocate();
              }
            }));
    assertThat(laps[0]).isGreaterThan(5);
  }

  @Test
  void slowCodeThatGoesOnAllocatingIsGivenTenSeconds() throws Exception {
    warm(
        turnsOf(
            () -> {
              now += 3_000 * MILLIS;
              allocate();
            }));
    assertThat(now).isBetween(10_000 * MILLIS, 13_000 * MILLIS);
  }

  @Test
  void operationsWhileTheCompilerWorkedDoNotCount() throws Exception {
    int[] lapsInRest = {0};
    warm(
        turnsOf(
            () -> {
              now += 100 * MILLIS;
              compilerNanos = Math.min(now, 3_000 * MILLIS);
              lapsInRest[0] += now > compilerNanos ? 1 : 0;
            }));
    assertThat(lapsInRest[0]).isEqualTo(6);
  }

  @Test
  void aCompilerThatNeverRestsDoesNotHangTheFork() throws Exception {
    assertThat(warm(turnsOf(() -> compilerNanos = now += MILLIS))).isFalse();
    assertThat(now).isBetween(30_000 * MILLIS, 30_200 * MILLIS);
  }

  private void allocate() {
    now += MILLIS;
    garbage = new long[garbage.length == 0 ? 10_000 : garbage.length];
  }

  private boolean warm(Turns turns) throws Exception {
    return new WarmUp(() -> now, () -> compilerNanos).untilCompiled(List.of(turns));
  }

  private Turns turnsOf(Runnable lapOfAThousand) {
    return new Turns(
        () -> {
          lapOfAThousand.run();
          return 1_000;
        },
        () -> now);
  }

  private static void take(Turns turns, int count) throws Exception {
    for (int turn = 0; turn < count; turn++) {
      turns.take();
    }
  }
}
