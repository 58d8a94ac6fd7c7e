package io.tidemark.strategies;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import io.tidemark.core.BatchResult;
import io.tidemark.core.BatchStrategy;
import io.tidemark.core.WatermarkConfig;
import io.tidemark.core.WatermarkManager;
import io.tidemark.strategies.kernel.Kernels;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The life of {@code exact} in a JVM of its own: scalar code at first, then compiled vectors. */
@Tag("external")
class KernelChangeTest {
  @Test
  void makesNoGarbageBeforeTheChangeAndNoneOnceItIsCompiled() throws Exception {
    assertThat(run(List.of(), 1, 60, 280))
        .containsExactly("garbage at first: false", "at the change: true", "for good: false");
  }

  /** A busy JVM does that now and then. These options make sure of it. */
  @ParameterizedTest
  @CsvSource({"depths, 4, 250, 20", "gaps, 1, 5000, 1", "judge, 1, 1, 61000"})
  void makesNoneIfALoopIsInlinedBeforeItHasAProfile(String loop, int burst, int gap, int disorder)
      throws Exception {
    List<String> options =
        List.of(
            "-Xbatch",
            "-XX:-TieredCompilation",
            "-XX:CompileCommand=inline,*VectorKernel::" + loop,
            "-XX:CompileCommand=CompileThresholdScaling,*VectorKernel::" + loop + ",1000.0");
    assertThat(run(options, burst, gap, disorder)).endsWith("for good: false");
  }

  private static List<String> run(List<String> options, int... shape) throws IOException {
    List<String> command = new ArrayList<>(options);
    command.add(0, Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(
        List.of(
            "--add-modules=jdk.incubator.vector",
            "-cp",
            System.getProperty("java.class.path"),
            Job.class.getName()));
    Arrays.stream(shape).forEach(number -> command.add(String.valueOf(number)));
    Process job =
        new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.DISCARD).start();
    return new String(job.getInputStream().readAllBytes(), StandardCharsets.UTF_8).lines().toList();
  }

  static final class Job {
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    private static final long[] TIMES = new long[1_000_000];

    private Job() {}

    /** Takes the records of a burst, the gap between bursts, and the disorder. */
    public static void main(String[] args) {
      int[] shape = Arrays.stream(args).mapToInt(Integer::parseInt).toArray();
      Random random = new Random(1);
      Arrays.setAll(TIMES, i -> (long) (i / shape[0]) * shape[1] - random.nextInt(shape[2]));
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
