package io.tidemark.jmh.batch;

import io.tidemark.core.BatchResult;
import io.tidemark.core.BatchStrategy;
import io.tidemark.core.WatermarkConfig;
import io.tidemark.core.WatermarkManager;
import io.tidemark.jmh.internal.CopyingClassLoader;
import io.tidemark.jmh.results.Defaults;
import io.tidemark.strategies.Strategies;
import java.io.IOException;
import java.lang.reflect.Method;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/**
 * The time for a fresh JVM's first records, with the library's defaults, class loading and
 * compiling included. Making the stream runs the manager, so the timed job gets a second copy of
 * the library that has never run.
 */
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 0)
@Measurement(iterations = 1)
@Fork(value = 10, jvmArgsPrepend = "--add-modules=jdk.incubator.vector")
@State(Scope.Thread)
@SuppressWarnings("NullAway.Init") // JMH sets the parameters, then calls setUp.
public class ColdStartBenchmark {
  /** A registry name. */
  @Param({"per-record", "exact"})
  public String strategy;

  /** How many records the job has, in millions. 600 includes the change to vector code. */
  @Param({"1", "5", "50"})
  public int millions;

  /** Records a batch. */
  @Param(Defaults.BATCH_SIZE)
  public int batchSize;

  /** As in {@link BatchCostBenchmark}. */
  @Param({"steady", "senders"})
  public String workload;

  private long[] times;
  private Method job;

  /** Makes the stream, and lets the compiler finish with that. */
  @Setup
  public void setUp() throws IOException, ReflectiveOperationException, InterruptedException {
    times =
        Streams.of(
                workload,
                batchSize,
                Double.parseDouble(Defaults.LATE_RATE),
                Streams.config(),
                Long.parseLong(Defaults.SEED))
            .times();
    job =
        new CopyingClassLoader(name -> false)
            .loadClass(Job.class.getName())
            .getMethod("run", String.class, long[].class, int.class, long.class);
    Thread.sleep(200);
  }

  /** Runs the job, and returns its late records. */
  @Benchmark
  public Object firstRecords() throws ReflectiveOperationException {
    return job.invoke(null, strategy, times, batchSize, millions * 1_000_000L);
  }

  /** Public only so that its copy can be called. */
  public static final class Job {
    private Job() {}

    /** Judges so many records, with a fresh strategy for each lap of the stream. */
    public static long run(String name, long[] times, int batchSize, long records) {
      BatchResult result = new BatchResult();
      long late = 0;
      for (long left = records; left > 0; left -= times.length) {
        BatchStrategy subject =
            Strategies.create(name, new WatermarkManager(0, WatermarkConfig.defaults()));
        for (int from = 0; from < Math.min(left, times.length); from += batchSize) {
          subject.process(times, from, batchSize, result);
          late += result.lateCount();
        }
      }
      return late;
    }
  }
}
