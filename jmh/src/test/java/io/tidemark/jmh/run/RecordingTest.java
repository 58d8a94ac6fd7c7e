package io.tidemark.jmh.run;

import static org.assertj.core.api.Assertions.assertThat;

import io.tidemark.core.block.Records;
import io.tidemark.jmh.batch.Variants;
import io.tidemark.jmh.results.RunResult;
import io.tidemark.simulator.workload.EventStream;
import io.tidemark.strategies.plugin.Plugins;
import java.time.Duration;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class RecordingTest {
  static final RunResult.Trace TRACE = new RunResult.Trace("r", 1, null, null);
  // The last record is late only if the watermark takes the step of 50 ms before it.
  private static final long[] TIMES = {1000, 1050, 1020};
  private static final EventStream STREAM = new EventStream(TIMES, TIMES);

  @Test
  void itsMinAdvanceIsTimedAndReplayed() {
    assertMeasuredWith(new Recording(TRACE, STREAM, 0, 7), "7", 1);
    assertMeasuredWith(new Recording(TRACE, STREAM, 0, 100), "100", 0);
  }

  @Test
  void keepsTheLargestPartitionWholeAndInOrder() {
    long start = 1_767_225_600_000L;
    Records trace =
        Records.of(
            9000,
            2,
            (block, i) ->
                block.add((start + i) % 3 == 0 ? 0 : 1, start + i, start + i + 5, 0, i, i));
    Recording recording =
        Recording.of(
            new RunResult.Trace("t", 0, null, null),
            trace,
            List.of("small", "large"),
            Duration.ZERO,
            Duration.ZERO);
    long[] times = LongStream.range(start, start + 9000).filter(t -> t % 3 != 0).toArray();
    assertThat(recording.identity().name()).isEqualTo("t, partition large");
    assertThat(recording.stream().times()).isEqualTo(times);
    assertThat(recording.stream().arrivals())
        .isEqualTo(LongStream.of(times).map(t -> t + 5).toArray());
  }

  private static void assertMeasuredWith(Recording recording, String minAdvance, long late) {
    BenchRequest request =
        new BenchRequest(
            Profile.SMOKE,
            List.of(),
            List.of(),
            List.of(),
            List.of(),
            1,
            Variants.USUAL,
            1,
            false,
            false,
            recording,
            null,
            Plugins.none(),
            "",
            "");
    List<PlannedCell> cells = CellPlan.of(request);
    assertThat(cells.stream().map(cell -> cell.param("minAdvance", ""))).containsOnly(minAdvance);
    assertThat(BenchRun.replay(request, cells).get(0).strategies().get(0).late()).isEqualTo(late);
  }
}
