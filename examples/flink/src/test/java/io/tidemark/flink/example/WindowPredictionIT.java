package io.tidemark.flink.example;

import static io.tidemark.core.EventTime.NO_TIME;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.tidemark.core.WatermarkConfig;
import io.tidemark.simulator.window.FixedWindows;
import io.tidemark.simulator.workload.Workload;
import io.tidemark.traces.Trace;
import io.tidemark.traces.TraceReader;
import io.tidemark.traces.source.ReadOptions;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Flink's tumbling windows against the prediction that {@code replay --window} prints. */
class WindowPredictionIT {
  @RegisterExtension static final EmbeddedCluster FLINK = new EmbeddedCluster();

  private static final List<WatermarkConfig> BOUNDS =
      List.of(bound(0, 0), bound(100, 0), bound(500, 100));

  @Test
  void aGeneratedTrace() throws Exception {
    long[] times = Workload.JITTER.generate(10_000, 0.02, bound(500, 0), 8).times();
    long middle = times[times.length / 2];
    for (int i = 0; i < times.length; i++) { // Across 1970, and with some untimed records.
      times[i] = i % 97 == 0 ? NO_TIME : times[i] - middle;
    }
    check(times, ofMillis(50));
  }

  @Test
  void phonesOnAMobileNetwork() throws Exception {
    String folder = System.getProperty("tidemark.traces", "");
    Path file = Path.of(folder, "umts-d1.csv");
    assumeTrue(!folder.isEmpty() && Files.exists(file), "needs the recordings");

    ReadOptions options = ReadOptions.defaults().withColumns("S.Client.Detection.Time", null, null);
    try (Trace trace = TraceReader.read(file, options)) {
      check(TraceFile.times(trace), Duration.ofSeconds(1));
    }
  }

  private static void check(long[] times, Duration window) throws Exception {
    Set<BitSet> different = new HashSet<>();
    for (WatermarkConfig config : BOUNDS) {
      StreamExecutionEnvironment env = new StreamExecutionEnvironment();
      WindowedTrace.addTo(env, times, config, window);

      BitSet late =
          WindowedTrace.lateRows(
              FLINK.cluster.executeJobBlocking(env.getStreamGraph().getJobGraph()));
      assertThat(late)
          .as("%s", config)
          .isEqualTo(
              WindowedTrace.predictLateRows(
                  times, config, FixedWindows.tumbling(window.toMillis())));
      different.add(late);
    }
    assertThat(different).hasSize(BOUNDS.size()).noneMatch(BitSet::isEmpty);
  }

  private static WatermarkConfig bound(long maxLateness, long minAdvance) {
    return WatermarkConfig.defaults()
        .withoutMaxFutureSkew()
        .withMaxLateness(ofMillis(maxLateness))
        .withMinAdvance(ofMillis(minAdvance));
  }
}
