package io.tidemark.simulator;

import static io.tidemark.core.EventTime.NO_TIME;
import static io.tidemark.simulator.Simulated.bound;
import static java.time.Duration.ZERO;
import static java.util.Comparator.comparingLong;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.tidemark.core.WatermarkConfig;
import io.tidemark.core.block.Records;
import io.tidemark.core.block.SpillFile;
import io.tidemark.core.block.Spool;
import io.tidemark.simulator.Outcome.Wait;
import io.tidemark.simulator.Simulated.Sent;
import io.tidemark.simulator.engine.Engine;
import io.tidemark.simulator.engine.Job;
import io.tidemark.simulator.fidelity.Fidelity;
import io.tidemark.simulator.fidelity.FidelityMeter;
import io.tidemark.simulator.window.FixedWindows;
import io.tidemark.simulator.window.OpenWindow;
import io.tidemark.simulator.window.SessionWindows;
import io.tidemark.simulator.window.Windows;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class SimulationTest {
  private static final FixedWindows TENS = FixedWindows.tumbling(10);

  private static Simulated byArrival(List<Sent> trace, Job job) {
    try (SpillFile file = new SpillFile()) {
      return Simulated.of(Spool.merge(Simulated.records(trace), Spool.Cursor::arrival, file), job);
    }
  }

  private static Sent sent(int partition, long time, long arrival) {
    return new Sent(partition, time, arrival, 0);
  }

  private static List<Sent> times(long... times) {
    return LongStream.of(times).mapToObj(time -> sent(0, time, NO_TIME)).toList();
  }

  @Test
  void aDumpMadeAPartitionAtATimeGivesTheStreamsFiguresInArrivalOrder() {
    Random random = new Random(3);
    List<Sent> stream = new ArrayList<>();

    for (long arrival = 1000; arrival < 61_000; arrival++) {
      int partition = random.nextBoolean() ? 0 : random.nextInt(150);
      stream.add(new Sent(partition, arrival - random.nextInt(3000), arrival, random.nextInt(9)));
    }
    List<Sent> dump = stream.stream().sorted(comparingLong(Sent::partition)).toList();
    Job flink = Job.of(Engine.FLINK, TENS).withConfig(bound(0)).withIdleTimeoutMillis(300);

    Simulated live = Simulated.of(stream, bound(0), flink);
    Simulated merged = byArrival(dump, flink);
    assertThat(live.dropped()).isNotEmpty();
    assertThat(merged.dropped().stream().map(line -> dump.get(line.intValue())).toList())
        .isEqualTo(live.dropped().stream().map(line -> stream.get(line.intValue())).toList());
    assertThat(merged.engine()).isEqualTo(live.engine());
    assertThat(Simulated.of(dump, bound(0), flink).engine().dropped())
        .isGreaterThan(live.engine().dropped());
  }

  @Test
  void arrivalOrderKeepsEachPartitionsOwnOrderAndBreaksTiesByTheFile() {
    List<Sent> trace =
        List.of(
            sent(0, 900, 1),
            sent(1, 900, 2),
            sent(1, 5, 20),
            sent(0, 5, 20),
            sent(0, 5, 3),
            sent(0, 5, NO_TIME),
            sent(1, 5, 21));
    assertThat(byArrival(trace, Job.reference(bound(0), 7)).late())
        .containsExactly(2L, 3L, 4L, 5L, 6L);
  }

  @Test
  void withTheGuardEveryFigureGoesByTheBatchsClock() {
    List<Sent> trace =
        List.of(
            sent(0, 150, 100), // Ahead of its own arrival, but not of its batch's.
            sent(0, 9999, 110),
            sent(0, 120, 200));
    WatermarkConfig guarded = bound(0).withMaxFutureSkew(ZERO);
    Fidelity fidelity =
        FidelityMeter.measure(Simulated.records(trace), guarded, 7, FidelityMeter.registry());
    assertThat(fidelity.future()).isEqualTo(1);
    assertThat(fidelity.strategy("per-record").late()).isEqualTo(1);

    Simulated found = Simulated.of(trace, guarded);
    assertThat(found.late()).containsExactly(2L);
    assertThat(found.engine().timeline().lost())
        .extracting(Timeline.Event::time)
        .containsExactly(120L);
    assertThat(found.engine().watermark()).isEqualTo(150);
    assertThat(Simulated.of(trace, guarded, Job.of(Engine.TIDEMARK, TENS)).dropped())
        .containsExactly(2L);
    assertThat(
            Simulated.of(trace, guarded, Job.of(Engine.KAFKA_STREAMS, TENS)).engine().watermark())
        .as("no guard")
        .isEqualTo(9999);
  }

  @ParameterizedTest
  @CsvSource({"0, 0, 0", "3, 3, 0", "1, 3, 0", "2, 2, 20"})
  void aPartitionThatIsAheadIsNotBlamed(int fast, int alsoFast, int fromRound) {
    List<Sent> trace = new ArrayList<>();
    for (int round = 0; round < 40; round++) {
      for (int id = 0; id < 4; id++) {
        boolean ahead = (id == fast || id == alsoFast) && round >= fromRound;
        trace.add(sent(id, 10_000L * round + id + (ahead ? 1_800_000 : 0), NO_TIME));
      }
    }
    for (Simulated found :
        List.of(
            Simulated.of(trace, bound(0)),
            Simulated.of(trace, bound(0), Job.of(Engine.TIDEMARK, TENS)),
            Simulated.of(trace, bound(0), Job.of(Engine.FLINK, TENS)))) {
      List<Long> held = found.heldBackMillis();
      long longest = held.stream().mapToLong(millis -> millis).max().orElseThrow();
      assertThat(held.get(fast) + held.get(alsoFast)).as("%s", held).isLessThan(longest / 4);
    }
  }

  @Test
  void aPauseIsChargedToThePartitionThatHeldTheWatermarkDuringIt() {
    List<Sent> trace =
        List.of(
            sent(0, 0, NO_TIME),
            sent(1, 10, NO_TIME),
            sent(0, 600_000, NO_TIME),
            sent(1, 599_000, NO_TIME));
    assertThat(Simulated.of(trace, bound(0)).heldBackMillis()).containsExactly(599_990L, 10L);
  }

  @Test
  void aWindowClosesWhenTheWatermarkReachesItsEnd() {
    // W is -10 after 0, 99 after 109, and 100 after 110.
    var trace = times(0, -11, -101, 109, 5, -1, 110, 99, 100, NO_TIME);
    Job job = Job.of(Engine.TIDEMARK, FixedWindows.tumbling(100));
    assertThat(Simulated.of(trace, bound(10), job).dropped()).containsExactly(2L, 5L, 7L);
  }

  @Test
  void aSilentPartitionIsBlamedBesideOneThatIsAhead() {
    List<Sent> trace = new ArrayList<>();
    for (int round = 0; round < 40; round++) {
      trace.add(sent(0, 1_800_000 + 10L * round, NO_TIME));
      trace.add(sent(1, 10L * round + 1, NO_TIME));
      if (round < 5 || round > 34) {
        trace.add(sent(2, 10L * round, NO_TIME));
      }
    }
    assertThat(Simulated.of(trace, bound(0)).heldBackMillis()).containsExactly(0L, 0L, 390L);
  }

  @Test
  void aWindowInTidemarkWaitsForAStepOfMoreThanMinAdvance() {
    Job job = Job.of(Engine.TIDEMARK, FixedWindows.tumbling(1000));
    WatermarkConfig config = bound(7).withMinAdvance(Duration.ofMillis(100));
    assertThat(Simulated.of(times(1950), config, job).windows().waiting())
        .extracting(Wait::needs)
        .containsExactly(2051L);
    assertThat(Simulated.of(times(1950, 2050), config, job).windows().closed()).isZero();
    assertThat(Simulated.of(times(1950, 2051), config, job).windows().closed()).isOne();
  }

  @Test
  void anIdlePartitionStopsHoldingBackWhenItsTimerFires() {
    List<Sent> trace = List.of(sent(0, 5, 0), sent(1, 50, 0), sent(1, 60, 20), sent(1, 70, 45));
    Simulated found =
        Simulated.of(trace, bound(0), Job.of(Engine.TIDEMARK, null).withIdleTimeoutMillis(30));
    assertThat(found.heldBackMillis()).containsExactly(30L, 15L);
    assertThat(found.engine().watermark()).isEqualTo(70);
  }

  @Test
  void anOpenWindowSaysWhatItWaitsFor() {
    List<Sent> trace = List.of(sent(0, 100, 1000), sent(1, 12, 1000), sent(0, 101, 2000));
    Job flink = Job.of(Engine.FLINK, TENS).withAllowedLatenessMillis(3);
    assertThat(Simulated.of(trace, bound(5), flink).windows().waiting())
        .containsExactly(
            new Wait(new OpenWindow(10, 20, -1, 1, 1), 28, 1, 12),
            new Wait(new OpenWindow(100, 110, -1, 1, 2), 118, 1, 12));
    Job kafka = Job.of(Engine.KAFKA_STREAMS, new SessionWindows(4));
    assertThat(Simulated.of(trace, bound(5), kafka).windows().waiting())
        .containsExactly(
            new Wait(new OpenWindow(12, 16, 1, 1, 1), 22, 1, 12),
            new Wait(new OpenWindow(100, 105, 0, 1, 2), 111, 0, 101));
  }

  @ParameterizedTest
  @EnumSource(Engine.class)
  @Timeout(60)
  void theEndsOfLongNeitherWrapNorTakeAges(Engine engine) {
    long first = Long.MIN_VALUE + 1;
    long last = Long.MAX_VALUE;
    List<Sent> trace = times(first, NO_TIME, 5, last / 2, last - 9000, 7, last, last);
    List<Windows> kinds =
        List.of(FixedWindows.tumbling(1), new FixedWindows(7, 3, 2), new SessionWindows(9));
    for (Windows windows : kinds) {
      Job settings = Job.of(engine, windows);
      if (engine.has(Engine.Feature.IDLE_TIMEOUT)) {
        settings = settings.withIdleTimeoutMillis(last / 8);
      }
      Simulated found = Simulated.of(trace, bound(0), settings);
      boolean startsAtTheEpoch = engine == Engine.SPARK || engine == Engine.KAFKA_STREAMS;
      assertThat(found.dropped())
          .as("%s", windows)
          .isEqualTo(startsAtTheEpoch ? List.of(0L, 5L) : List.of(5L));
      assertThat(found.windows().waiting()).last().matches(wait -> wait.window().end() == last);
    }
  }

  @Test
  void timersStartAnewWhenArrivalTimesBegin() {
    List<Sent> trace = List.of(sent(0, 900_000, NO_TIME), sent(0, 5, 1000), sent(0, 6, 1200));
    assertThat(Simulated.of(trace, bound(0), Job.of(Engine.FLINK, TENS)).dropped())
        .containsExactly(2L);
  }

  @Test
  void manyDifferentDelaysAreRoundedSlightly() {
    Distribution delays = new Distribution();
    for (long delay = -99_999; delay <= 300_000; delay++) {
      delays.add(delay, 2);
    }
    assertThat(delays.total()).isEqualTo(800_000);
    assertThat(delays.percentiles().get(10)).isCloseTo(-60_000, withinPercentage(0.2));
    assertThat(delays.percentiles().get(99)).isCloseTo(296_000, withinPercentage(0.2));
  }

  @Test
  void pastTheLimitOfOpenWindowsOnlyTheDropsAreKnown() {
    List<Sent> wide =
        new ArrayList<>(times(LongStream.range(0, 30).map(i -> i * 10_000).toArray()));
    wide.addAll(times(0, -900_000));
    Simulated found =
        Simulated.of(wide, bound(500_000), Job.of(Engine.TIDEMARK, new FixedWindows(10_000, 1, 0)));
    assertThat(found.dropped()).containsExactly(31L);
    assertThat(found.engine().windows()).isEmpty();
  }

  @Test
  void tooManySessionsAreRefused() {
    Records keys = Records.of(1_000_001, 1, (block, i) -> block.add(0, 5, NO_TIME, i, i + 1L, i));
    assertThatThrownBy(() -> Simulation.run(keys, Job.of(Engine.FLINK, new SessionWindows(10))))
        .isInstanceOf(TooManySessions.class)
        .hasMessageContainingAll("line 1000001", "--key-column");
  }

  @Test
  void aPartitionThatTurnsUpLastTakesBackTheDropsBeforeIt() {
    List<Sent> trace = new ArrayList<>(times(10, 20, 30, 40, 50, 60, 1, 70));
    Job job = Job.of(Engine.TIDEMARK, TENS);

    assertThat(Simulated.of(trace, bound(0), job).dropped()).containsExactly(6L);

    trace.addAll(List.of(sent(1, 70, NO_TIME), sent(0, 2, NO_TIME)));
    assertThat(Simulated.of(trace, bound(0), job).dropped()).containsExactly(9L);
  }

  @Test
  void aSettingThatTheEngineLacksIsRefused() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Job.of(Engine.SPARK, TENS).withIdleTimeoutMillis(1))
        .withMessage("spark has no idle timeout");
  }
}
