package io.tidemark.jmh.batch;

import static io.tidemark.core.EventTime.NO_TIME;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.tidemark.core.BatchResult;
import io.tidemark.core.BatchStrategy;
import io.tidemark.core.WatermarkManager;
import io.tidemark.jmh.internal.SharedStreams;
import io.tidemark.jmh.subject.InPlacePeer;
import io.tidemark.jmh.subject.PeerLoop;
import io.tidemark.jmh.subject.Subjects;
import io.tidemark.simulator.workload.EventStream;
import io.tidemark.simulator.workload.Workload;
import io.tidemark.strategies.StrategySettings;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** The buffer forms, the null rate and the time unit of {@link BatchCostBenchmark}. */
class FormsTest {
  private static final int SIZE = 999;
  private static final EventStream STREAM =
      Streams.withNulls(Workload.JITTER.generate(4 * SIZE, 0.1, Streams.config(), 1), 0.05);

  static List<String> subjects() {
    return List.of("exact", "epoch", "conditional", "adaptive", "flink", "jet");
  }

  @Test
  void nullsComeAtTheirRateAndStayNullsInAnotherUnit() {
    assertThat(Arrays.stream(STREAM.times()).filter(t -> t == NO_TIME).count())
        .isBetween(160L, 240L);
    long[] times = {-3, NO_TIME};
    assertThat(Streams.timesIn(NANOSECONDS, new EventStream(times, times)))
        .containsExactly(-3_000_000, NO_TIME);
    assertThatIllegalArgumentException().isThrownBy(() -> Streams.withNulls(STREAM, 1.5));
  }

  @ParameterizedTest
  @EnumSource
  void aPeerGivesTheSameVerdictsHoweverItReadsABuffer(PeerLoop loop) {
    for (String name : List.of(Subjects.FLINK, Subjects.JET)) {
      List<Integer> expected = late(Form.ARRAY, peer(name, loop));
      assertThat(expected).isNotEmpty();
      for (Form form : List.of(Form.BUFFER, Form.BUFFERS)) {
        assertThat(late(form, peer(name, loop))).isEqualTo(expected);
        assertThat(late(form, new InPlacePeer(peer(name, loop), loop))).isEqualTo(expected);
      }
    }
  }

  @Test
  void subjectsOfOneForkReadTheSameRecords() throws Exception {
    SharedStreams streams = new SharedStreams();
    var records = streams.asRecords(new long[] {1, 2, 3, 4}, 2);
    assertThat(records.get(1)).extracting(SharedStreams.Event::time).containsExactly(3L, 4L);
    assertThat(streams.asRecords(new long[] {1, 2, 3, 4}, 2)).isSameAs(records);
    assertThat(streams.asRecords(new long[] {1, 2, 3, 5}, 2)).isNotEqualTo(records);
    assertThat(streams.asRecords(new long[] {1, 2, 3, 4}, 1)).hasSize(4);
  }

  @Tag("slow")
  @ParameterizedTest
  @MethodSource("subjects")
  void nanosecondsWithNullsPassTheReplayCheck(String name) throws Exception {
    BatchCostBenchmark benchmark = new BatchCostBenchmark();
    benchmark.strategy = name;
    benchmark.batchSize = 1000;
    benchmark.lateRate = 0.1;
    benchmark.workload = "steady";
    benchmark.form = "buffer";
    benchmark.kernel = "scalar";
    benchmark.minAdvance = 100;
    benchmark.maxLateness = 60_000;
    benchmark.nullRate = 0.2;
    benchmark.timeUnit = "ns";
    benchmark.setUp();
    LapCounts counts = new LapCounts();
    for (int batch = 0; batch < 2 * 132; batch++) {
      benchmark.judge(counts);
    }
    assertThat(counts.records).isEqualTo(132_000);
    assertThat(counts.lateRecords).isBetween(5000L, 11_000L);
  }

  private static BatchStrategy peer(String name, PeerLoop loop) {
    return Subjects.forTiming(name, StrategySettings.defaults(), loop)
        .create(new WatermarkManager(0, Streams.config()));
  }

  private static List<Integer> late(Form form, BatchStrategy subject) {
    Form.Batches batches = form.layOut(STREAM.times(), SIZE, new SharedStreams());
    BatchResult result = new BatchResult();
    List<Integer> late = new ArrayList<>();
    for (int batch = 0; batch < STREAM.size() / SIZE; batch++) {
      batches.judge(batch, subject, result);
      IntStream.range(0, SIZE).filter(result::isLate).forEach(late::add);
    }
    return late;
  }
}
