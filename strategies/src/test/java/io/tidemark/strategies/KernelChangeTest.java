package io.tidemark.strategies;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import io.tidemark.core.BatchResult;
import io.tidemark.core.BatchStrategy;
import io.tidemark.core.WatermarkConfig;
import io.tidemark.core.WatermarkManager;
import io.tidemark.strategies.kernel.Kernels;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The life of {@code exact} in a JVM of its own: scalar code at first, then compiled vectors. */
@Tag("external")
class KernelChangeTest {
  @Test
  void makesNoGarbageBeforeTheChangeAndNoneOnceItIsCompiled() throws Exception {
    Process job =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "--add-modules=jdk.incubator.vector",
                "-cp",
                System.getProperty("java.class.path"),
                Job.class.getName())
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();

    assertThat(new String(job.getInputStream().readAllBytes(), StandardCharsets.UTF_8).lines())
        .containsExactly("garbage at first: false", "at the change: true", "for good: false");
  }

  static final class Job {
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    private static final Random RANDOM = new Random(1);
    private static final long[] TIMES =
        LongStream.range(0, 1_000_000).map(i -> 60 * i - RANDOM.nextInt(280)).toArray();

    private Job() {}

    public static void main(String[] args) {
      long laps = Kernels.SCALAR_RECORDS / TIMES.length;
      System.out.println("garbage at first: " + makesGarbage(laps - 1));
      System.out.println("at the change: " + makesGarbage(3));
      boolean garbage = true;
      for (int lap = 0; lap < 2000 && garbage; lap++) {
        garbage = makesGarbage(1);
      }
      System.out.println("for good: " + garbage);
    }

    // Vector code that is not compiled makes megabytes a lap.
    private static boolean makesGarbage(long laps) {
      BatchResult result = new BatchResult();
      long before = THREADS.getCurrentThreadAllocatedBytes();
      for (long lap = 0; lap < laps; lap++) {
        BatchStrategy exact =
            Strategies.create(
                Strategies.EXACT, new WatermarkManager(0, WatermarkConfig.defaults()));
        for (int from = 0; from < TIMES.length; from += 1000) {
          exact.process(TIMES, from, 1000, result);
        }
      }
      return THREADS.getCurrentThreadAllocatedBytes() - before > 50_000 * laps;
    }
  }
}
