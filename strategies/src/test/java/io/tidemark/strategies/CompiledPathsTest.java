package io.tidemark.strategies;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import io.tidemark.core.BatchResult;
import io.tidemark.core.BatchStrategy;
import io.tidemark.core.WatermarkManager;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/**
 * {@code exact} as C2 compiles it. Until then the Vector API runs plain Java in place of the
 * machine's instructions, and allocates. So no allocation shows that the real code runs.
 */
@Tag("external")
class CompiledPathsTest {
  private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();
  private static final int STREAMS = 200;
  private static final Duration PATIENCE = Duration.ofMinutes(2);

  private final BatchResult result = new BatchResult();

  @Test
  void allocatesNothingAndStillEqualsPerRecord() {
    List<PacedStream> streams = LongStream.range(0, STREAMS).mapToObj(PacedStream::new).toList();
    List<long[]> times = streams.stream().map(stream -> stream.next(16_000)).toList();
    long bytes = 1;
    long start = System.nanoTime();
    while (bytes > 0 && System.nanoTime() - start < PATIENCE.toNanos()) {
      bytes =
          IntStream.range(0, STREAMS)
              .mapToLong(i -> bytesToJudge(streams.get(i), times.get(i)))
              .sum();
    }
    assertThat(bytes).isZero();

    for (int seed = 0; seed < 2000; seed++) {
      ExactPathsTest.assertEqualsPerRecord(seed, KernelChoice.VECTOR);
    }
  }

  private long bytesToJudge(PacedStream stream, long[] times) {
    var manager = new WatermarkManager(0, stream.config, () -> stream.clock, warning -> {});
    manager.countFuture(1); // The one warning of this minute.
    BatchStrategy exact =
        Strategies.factory(
                Strategies.EXACT, StrategySettings.defaults().withKernel(KernelChoice.VECTOR))
            .create(manager);
    long before = THREADS.getCurrentThreadAllocatedBytes();
    for (int from = 0; from < times.length; from += 1000) {
      exact.process(times, from, 1000, result);
    }
    return THREADS.getCurrentThreadAllocatedBytes() - before;
  }
}
