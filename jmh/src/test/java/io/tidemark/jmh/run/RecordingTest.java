package io.tidemark.jmh.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import io.tidemark.strategies.plugin.Plugins;
import io.tidemark.workloads.generate.EventStream;
import io.tidemark.workloads.trace.ReadOptions;
import io.tidemark.workloads.trace.TraceReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class RecordingTest {
  // The last record is late only if the watermark takes the step of 50 ms before it.
  private static final long[] TIMES = {1000, 1050, 1020};
  private static final EventStream STREAM = new EventStream(TIMES, TIMES);

  @Test
  void itsMinAdvanceIsTimedAndReplayed() {
    assertMeasuredWith(new Recording("r", STREAM, 0, 7), "7", 1);
    assertMeasuredWith(new Recording("r", STREAM, 0, 100), "100", 0);
  }

  @Test
  void keepsTheLargestPartitionWholeAndInOrder() throws IOException {
    long start = 1_767_225_600_000L;
    String csv =
        LongStream.range(start, start + 9000)
            .mapToObj(t -> (t % 3 == 0 ? "small" : "large") + "," + t + "," + (t + 5))
            .collect(Collectors.joining("\n", "p,t,got\n", ""));
    Recording.Builder builder = new Recording.Builder();
    try (TraceReader trace =
        TraceReader.open(
            new ByteArrayInputStream(csv.getBytes(StandardCharsets.UTF_8)),
            "t",
            ReadOptions.defaults().withColumns("t", "got", "p"))) {
      while (trace.next()) {
        builder.add(trace);
      }
      Recording recording = builder.build("t", trace.partitionNames(), Duration.ZERO);
      long[] times = LongStream.range(start, start + 9000).filter(t -> t % 3 != 0).toArray();
      assertThat(recording.name()).isEqualTo("t, partition large");
      assertThat(recording.stream().times()).isEqualTo(times);
      assertThat(recording.stream().arrivals())
          .isEqualTo(LongStream.of(times).map(t -> t + 5).toArray());
      assertThatIllegalStateException().isThrownBy(() -> builder.add(trace));
    }
  }

  private static void assertMeasuredWith(Recording recording, String minAdvance, long late) {
    BenchRequest request =
        new BenchRequest(
            Profile.SMOKE,
            List.of(),
            List.of(),
            List.of(),
            1,
            false,
            false,
            recording,
            null,
            Plugins.none());
    List<PlannedCell> cells = Lineup.of(request);
    assertThat(cells.stream().map(cell -> cell.param("minAdvance", ""))).containsOnly(minAdvance);
    assertThat(FidelityGrid.replay(request, cells).get(0).strategies().get(0).figures().late())
        .isEqualTo(late);
  }
}
