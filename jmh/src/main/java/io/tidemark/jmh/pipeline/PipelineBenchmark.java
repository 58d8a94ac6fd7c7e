package io.tidemark.jmh.pipeline;

import io.tidemark.core.StrategyFactory;
import io.tidemark.jmh.subject.Subjects;
import io.tidemark.strategies.StrategySettings;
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
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/**
 * What a strategy's saving is worth once records are routed, queued and worked on.
 *
 * <p>One operation is 1,000 records from submission until the sink has had the last and the
 * listener the watermark; timing the submission alone would measure a queue filling up. There is
 * one partition, so the strategy meets a batch of exactly 1,000 and the time of an operation is
 * 1,000 times the work plus the pipeline's own cost, whatever the number of cores.
 */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 3, time = 400, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 3, time = 400, timeUnit = TimeUnit.MILLISECONDS)
@Fork(5)
@State(Scope.Thread)
@SuppressWarnings("NullAway.Init") // JMH sets the parameters and calls setUp.
public class PipelineBenchmark {
  private static final int REHEARSED_BATCHES = 300;

  @Param({"per-record", "batch-max", "sampled", "exact"})
  public String strategy;

  @Param({"0", "1", "10", "100", "200"})
  public int workMicros;

  private Pipeline pipeline;

  /**
   * Checks a pipeline without work against a plain scan. That also gets the code compiled: with 200
   * µs a record, the warm-up is a handful of batches and would leave the strategy interpreted.
   */
  @Setup
  public void setUp() throws InterruptedException {
    StrategyFactory factory = Subjects.strategy(strategy, StrategySettings.defaults());
    try (Pipeline rehearsal = new Pipeline(factory, 0)) {
      for (int batch = 0; batch < REHEARSED_BATCHES; batch++) {
        rehearsal.deliverBatch();
      }
      check(rehearsal);
    }
    pipeline = new Pipeline(factory, workMicros);
  }

  /** Takes the next 1,000 records through the coordinator. */
  @Benchmark
  public long deliver() throws InterruptedException {
    return pipeline.deliverBatch();
  }

  /** Ends the worker, and checks what the timed operations delivered. */
  @TearDown
  public void tearDown() {
    pipeline.close();
    check(pipeline);
  }

  /**
   * A plug-in may be approximate or wrong. The replays report that, and it is timed all the same.
   */
  private void check(Pipeline finished) {
    if (!Subjects.isPlugin(strategy)) {
      finished.check();
    }
  }
}
