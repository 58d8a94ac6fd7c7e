package io.tidemark.jmh.batch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatNoException;

import io.tidemark.core.BatchStrategy;
import io.tidemark.core.EventTime;
import io.tidemark.core.StrategyFactory;
import io.tidemark.jmh.internal.SharedStreams;
import io.tidemark.jmh.subject.PeerLoop;
import io.tidemark.jmh.subject.Subjects;
import io.tidemark.simulator.workload.EventStream;
import io.tidemark.simulator.workload.Workload;
import io.tidemark.strategies.Strategies;
import io.tidemark.strategies.StrategySettings;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.openjdk.jmh.annotations.Param;

/** What the benchmarks feed their subjects, and the checks that guard a measurement. */
class BatchBenchmarksTest {
  private static final EventStream STREAM =
      Streams.generated(Workload.STEADY, 1000, 0.1, Streams.config());

  static List<String> judges() {
    return Subjects.judges();
  }

  @ParameterizedTest
  @MethodSource("judges")
  void bothFormsPassTheReplayCheckLapAfterLap(String name) throws Exception {
    for (String form : List.of("array", "objects")) {
      BatchCostBenchmark benchmark = new BatchCostBenchmark();
      benchmark.strategy = name;
      benchmark.batchSize = 1000;
      benchmark.lateRate = 0.1;
      benchmark.workload = "jitter";
      benchmark.form = form;
      benchmark.kernel = "auto";
      benchmark.minAdvance = 100;
      benchmark.maxLateness = 60_000;
      benchmark.setUp();
      LapCounts counts = new LapCounts();
      for (int batch = 0; batch < 3 * 132; batch++) {
        benchmark.judge(counts);
      }
      assertThat(counts.records).isEqualTo(2 * 132_000);
      assertThat((double) counts.lateRecords / counts.records)
          .isBetween(name.equals("sampled") ? 0.008 : 0.09, 0.11);
      assertThat(counts.lapBytes).isPositive();
    }
  }

  @Test
  void aSubjectThatDisagreesWithTheReplayStopsTheBenchmark() {
    Lap lap =
        new Lap(
            STREAM,
            1000,
            Form.ARRAY,
            new SharedStreams(),
            Strategies.factory("sampled"),
            Streams.config(),
            13_200);
    assertThatIllegalStateException()
        .isThrownBy(() -> runOnce(lap, new LapCounts()))
        .withMessageContaining("the replay found 13200");
  }

  @Test
  void aSubjectThatAllocatesIsSeenTo() {
    long[][] kept = new long[1][];
    StrategyFactory wasteful =
        manager -> (times, from, length, result) -> kept[0] = Arrays.copyOf(times, 100);
    Lap lap = new Lap(STREAM, 1000, Form.ARRAY, new SharedStreams(), wasteful, Streams.config(), 0);
    LapCounts counts = new LapCounts();
    runOnce(lap, counts);
    runOnce(lap, counts);
    assertThat(kept[0]).hasSize(100);
    assertThat(counts.judgingBytes / counts.batches).isBetween(800L, 900L);
  }

  @Test
  void aPeerFailsAgainstTheOtherPeersModel() {
    assertThatIllegalStateException()
        .isThrownBy(
            () ->
                BatchCostBenchmark.requireSameVerdicts(
                    "flink",
                    Subjects.forTiming("flink", StrategySettings.defaults()),
                    Subjects.modelOf("jet"),
                    STREAM,
                    1000,
                    Streams.config()))
        .withMessageContaining("differs from its model");
  }

  @ParameterizedTest
  @EnumSource
  void aPeerGivesItsModelsVerdictsInEitherLoopAndForm(PeerLoop loop) {
    long[] times = Arrays.copyOf(STREAM.times(), 9990);
    for (int i = 7; i < times.length; i += 50) {
      times[i] = EventTime.NO_TIME;
    }
    for (String name : List.of(Subjects.FLINK, Subjects.JET)) {
      StrategyFactory peer = Subjects.forTiming(name, StrategySettings.defaults(), loop);
      StrategyFactory onLists =
          manager -> {
            BatchStrategy real = peer.create(manager);
            return (batch, from, length, result) ->
                real.process(
                    Arrays.stream(batch, from, from + length).boxed().toList(), t -> t, result);
          };
      for (StrategyFactory subject : List.of(peer, onLists)) {
        StrategyFactory model = Subjects.modelOf(name);
        EventStream stream = new EventStream(times, times);
        assertThatNoException()
            .isThrownBy(
                () ->
                    BatchCostBenchmark.requireSameVerdicts(
                        name, subject, model, stream, 999, Streams.config()));
      }
    }
  }

  @Test
  void theQuickerLoopIsChosenWhicheverGoesFirst() {
    long[] clock = {0};
    Lap slow = lapOf(() -> clock[0] += 30_000);
    Lap quick = lapOf(() -> clock[0] += 20_000);
    assertThat(BatchCell.quicker(slow, quick, () -> clock[0])).isSameAs(quick);
    assertThat(BatchCell.quicker(quick, slow, () -> clock[0])).isSameAs(quick);
  }

  private static Lap lapOf(Runnable eachBatch) {
    StrategyFactory subject = manager -> (times, from, length, result) -> eachBatch.run();
    return new Lap(STREAM, 1000, Form.ARRAY, new SharedStreams(), subject, Streams.config(), 0);
  }

  @Test
  void aLapHasEnoughRecordsAndBatches() {
    assertThat(Streams.lapRecords(1, 0)).isEqualTo(131_072);
    assertThat(Streams.lapRecords(100_000, 0)).isEqualTo(800_000);
    assertThat(Streams.lapRecords(1000, 200_001)).isEqualTo(201_000);
  }

  @Test
  void onePassAndTwoGiveTheSameVerdicts() {
    PassesBenchmark one = passes("one");
    PassesBenchmark two = passes("two");
    long late = 0;
    for (int batch = 0; batch < 300; batch++) {
      int found = one.judge().lateCount();
      assertThat(two.judge().lateCount()).isEqualTo(found);
      late += found;
    }
    assertThat(late).isBetween(2700L, 3300L);
  }

  // Only a run straight from benchmarks.jar uses the annotation, which cannot read the registry.
  @Test
  void theDefaultSubjectsAllExist() throws NoSuchFieldException {
    assertThat(BatchCostBenchmark.class.getField("strategy").getAnnotation(Param.class).value())
        .isSubsetOf(Subjects.names());
  }

  private static PassesBenchmark passes(String passes) {
    PassesBenchmark benchmark = new PassesBenchmark();
    benchmark.passes = passes;
    benchmark.batchSize = 1000;
    benchmark.setUp();
    return benchmark;
  }

  private static void runOnce(Lap lap, LapCounts counts) {
    for (int batch = 0; batch < lap.batches(); batch++) {
      lap.next(counts);
    }
  }
}
