package io.tidemark.flink;

import static java.time.Duration.ZERO;
import static java.time.Duration.ofDays;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;

import io.tidemark.core.WatermarkConfig;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The generators of one subtask inside Flink's own source logic, with a tick every second. */
class SplitIdlenessTest {
  private static final Duration BOUND = ofMillis(10);
  private static final Duration TIMEOUT = SplitSource.TICK.multipliedBy(2);
  private static final WatermarkConfig PATIENT =
      WatermarkConfig.defaults().withMaxLateness(BOUND).withMinAdvance(ofMillis(100));
  private static final WatermarkConfig CONFIG = PATIENT.withIdleTimeout(TIMEOUT);
  private static final WatermarkStrategy<Long> FLINKS =
      WatermarkStrategy.forBoundedOutOfOrderness(BOUND);
  private static final long LONG_AGO = -1_000_000_000;

  static List<WatermarkStrategy<Long>> strategies() {
    return List.of(
        RecordWatermarks.periodic(CONFIG),
        RecordWatermarks.immediate(CONFIG),
        AdaptiveWatermarks.periodic(CONFIG, 0.01),
        RecordWatermarks.<Long>periodic(PATIENT)
            .withTimestampAssigner((time, previous) -> time)
            .withWatermarkAlignment("group", ofDays(1))
            .withIdleness(TIMEOUT),
        RecordWatermarks.<Long>periodic(CONFIG.withIdleTimeout(ofDays(1))).withIdleness(TIMEOUT),
        RecordWatermarks.<Long>periodic(CONFIG).withIdleness(ofDays(1)));
  }

  /** Returns a source whose splits "a" and "b" have been live for 3 s. */
  private static SplitSource live(WatermarkStrategy<Long> strategy) {
    SplitSource source = new SplitSource(strategy).tick(1);
    for (int i = 0; i < 3; i++) {
      source.read("a", source.now()).read("b", source.now()).tick(1);
    }
    return source;
  }

  private static SplitSource readBacklogInTurns(WatermarkStrategy<Long> strategy) {
    SplitSource source = new SplitSource(strategy).add("a").add("b").add("empty").tick(1);
    for (String split : List.of("a", "b")) {
      for (int minute = 0; minute < 100; minute++) {
        source.read(split, LONG_AGO + 60_000L * minute).tick(1);
      }
    }
    return source;
  }

  @ParameterizedTest(name = "strategy {index}")
  @MethodSource("strategies")
  void aBacklogReadInTurnsLosesNothingAndItsWindowsClose(WatermarkStrategy<Long> strategy) {
    SplitSource source = readBacklogInTurns(strategy);
    assertThat(source.wasEverIdle()).isFalse();
    assertThat(source.tick(35).lost()).isZero();
    assertThat(source.watermark()).isGreaterThan(LONG_AGO + 60_000L * 98);
    assertThat(source.isIdle()).isTrue();
  }

  @Test
  void flinksOwnIdlenessLosesIt() {
    assertThat(readBacklogInTurns(FLINKS.withIdleness(TIMEOUT)).lost()).isEqualTo(99);
  }

  @ParameterizedTest(name = "strategy {index}")
  @MethodSource("strategies")
  void aLiveSplitIdlesAfterTheTimeoutAndWhatItThenLosesIsCounted(WatermarkStrategy<Long> strategy) {
    SplitSource source = live(strategy);
    long stopped = source.now();
    for (int i = 0; i < 3; i++) { // The timeout, and a tick.
      assertThat(source.metrics().idleSplits).isZero();
      source.read("a", source.now()).tick(1);
    }
    assertThat(source.metrics().idleSplits).isEqualTo(1);
    assertThat(source.watermark()).isGreaterThan(stopped);
    assertThat(source.metrics().watermark).isEqualTo(source.watermark() + 1);

    source.read("b", stopped).read("b", stopped + 1).read("b", source.now()).tick(1);
    assertThat(source.metrics().behindMerge.getCount()).isEqualTo(source.lost()).isEqualTo(2);
    assertThat(source.metrics().idleSplits).isZero();
  }

  @ParameterizedTest(name = "strategy {index}")
  @MethodSource("strategies")
  void anyRecordOrNewSplitWakesTheSource(WatermarkStrategy<Long> strategy) {
    SplitSource source = live(strategy);
    long watermark = source.watermark();
    assertThat(source.tick(5).isIdle()).isTrue();
    assertThat(source.read("a", watermark + 1).tick(1).isIdle()).isFalse();
    assertThat(source.tick(40).isIdle()).isTrue();
    assertThat(source.add("new").tick(2).isIdle()).isFalse();
  }

  @ParameterizedTest(name = "strategy {index}")
  @MethodSource("strategies")
  void afterAnOutageTheFirstSplitBackWaitsForTheOthers(WatermarkStrategy<Long> strategy) {
    SplitSource source = live(strategy);
    long stopped = source.now();
    source.tick(10);
    for (String split : List.of("a", "b")) {
      source.read(split, stopped).read(split, source.now()).tick(3);
    }
    assertThat(source.isIdle()).isFalse();
    assertThat(source.tick(10).lost()).isZero();
    assertThat(source.watermark()).isGreaterThan(stopped + 9000);
    assertThat(source.metrics().atRisk.getCount()).isEqualTo(2);
  }

  @Test
  void splitsThatEndWithinARoundStillMoveTheGauge() {
    SplitSource source = new SplitSource(RecordWatermarks.immediate(PATIENT)).tick(1);
    source.read("file", 500).finish("file").tick(1);
    assertThat(source.metrics().watermark).isEqualTo(source.watermark() + 1).isEqualTo(490);
  }

  @Test
  void neitherDefaultStallsAJobInSilence() {
    SplitSource source = live(RecordWatermarks.periodic(PATIENT));
    for (int second = 0; second < 110; second++) {
      source.read("a", source.now()).read("b", Long.MAX_VALUE).tick(1);
    }
    assertThat(source.log).hasSize(2);
    assertThat(source.log.get(0)).contains("maxFutureSkew");
    assertThat(source.log.get(1)).contains("a split", "60 s", "set idleTimeout");
  }

  @Test
  void norDoesASubtaskWhoseSplitsHaveAllEnded() {
    SplitSource source = live(RecordWatermarks.periodic(CONFIG)).finish("a").finish("b").tick(90);
    assertThat(source.isIdle()).isFalse();
    assertThat(source.log).singleElement().asString().contains("lower parallelism");
  }

  @Test
  void aSubtaskWithNoSplitIdlesOnceTheOthersCanHaveStarted() {
    SplitSource source = new SplitSource(RecordWatermarks.periodic(CONFIG));
    assertThat(source.tick(29).isIdle()).isFalse();
    assertThat(source.tick(1).isIdle()).isTrue();
  }

  @Test
  void withoutMinAdvanceOrIdlenessTheWatermarksAreFlinks() {
    Random random = new Random(3);
    for (int run = 0; run < 200; run++) {
      SplitSource ours = new SplitSource(RecordWatermarks.periodic(PATIENT.withMinAdvance(ZERO)));
      SplitSource flinks = new SplitSource(FLINKS);
      for (int step = 0; step < 60; step++) {
        String split = List.of("a", "b", "c").get(random.nextInt(3));
        long time = 10L * step + random.nextInt(150);
        int draw = random.nextInt(10);
        Consumer<SplitSource> event =
            source -> (draw == 0 ? source.finish(split) : source.read(split, time)).tick(draw % 3);
        List.of(ours, flinks).forEach(event);
      }
      assertThat(ours.watermarks()).isEqualTo(flinks.watermarks());
    }
  }
}
