package io.tidemark.flink.cluster;

import static io.tidemark.core.EventTime.NO_TIME;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.tidemark.core.WatermarkConfig;
import io.tidemark.flink.example.WindowedTrace;
import io.tidemark.workloads.generate.Workload;
import io.tidemark.workloads.trace.ReadOptions;
import io.tidemark.workloads.trace.TraceReader;
import io.tidemark.workloads.window.FixedWindows;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.LongStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Flink's tumbling windows against the prediction that {@code replay --window} prints. */
@ExtendWith(Cluster.Resolver.class)
class WindowPredictionIT {
  private static final List<WatermarkConfig> BOUNDS =
      List.of(bound(0, 0), bound(100, 0), bound(500, 100));

  @Test
  void aGeneratedTrace(Cluster cluster) throws Exception {
    long[] times = Workload.JITTER.generate(10_000, 0.02, bound(500, 0), 8).times();
    long middle = times[times.length / 2];
    for (int i = 0; i < times.length; i++) { // Across 1970, and with some untimed records.
      times[i] = i % 97 == 0 ? NO_TIME : times[i] - middle;
    }
    check(cluster, times, ofMillis(50));
  }

  @Test
  void phonesOnAMobileNetwork(Cluster cluster) throws Exception {
    String folder = System.getProperty("tidemark.traces", "");
    Path file = Path.of(folder, "umts-d1.csv");
    assumeTrue(!folder.isEmpty() && Files.exists(file), "needs the recordings");
    LongStream.Builder times = LongStream.builder();
    ReadOptions options = ReadOptions.defaults().withColumns("S.Client.Detection.Time", null, null);
    try (TraceReader trace = TraceReader.open(file, options)) {
      while (trace.next()) {
        times.add(trace.time());
      }
    }
    check(cluster, times.build().toArray(), Duration.ofSeconds(1));
  }

  private static void check(Cluster cluster, long[] times, Duration window) throws Exception {
    Set<BitSet> different = new HashSet<>();
    for (WatermarkConfig config : BOUNDS) {
      StreamExecutionEnvironment env = Cluster.environment(1);
      WindowedTrace.addTo(env, times, config, window);
      try (Cluster.Job job = cluster.submit(env)) {
        BitSet late = WindowedTrace.lateRows(job.finish());
        assertThat(late)
            .as("%s", config)
            .isEqualTo(
                WindowedTrace.predictLateRows(
                    times, config, FixedWindows.tumbling(window.toMillis())));
        different.add(late);
      }
    }
    assertThat(different).hasSize(BOUNDS.size()).noneMatch(BitSet::isEmpty);
  }

  private static WatermarkConfig bound(long maxLateness, long minAdvance) {
    return Streams.CONFIG
        .withMaxLateness(ofMillis(maxLateness))
        .withMinAdvance(ofMillis(minAdvance));
  }
}
