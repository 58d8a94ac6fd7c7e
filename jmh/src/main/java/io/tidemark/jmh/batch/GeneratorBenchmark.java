package io.tidemark.jmh.batch;

import io.tidemark.core.WatermarkConfig;
import io.tidemark.flink.RecordWatermarks;
import io.tidemark.jmh.internal.Pairable;
import io.tidemark.jmh.internal.SharedStreams;
import io.tidemark.jmh.internal.TimedCell;
import io.tidemark.jmh.results.Defaults;
import io.tidemark.simulator.workload.EventStream;
import java.io.IOException;
import org.apache.flink.api.common.eventtime.Watermark;
import org.apache.flink.api.common.eventtime.WatermarkGenerator;
import org.apache.flink.api.common.eventtime.WatermarkGeneratorSupplier;
import org.apache.flink.api.common.eventtime.WatermarkOutput;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.metrics.MetricGroup;
import org.apache.flink.metrics.groups.UnregisteredMetricsGroup;
import org.apache.flink.util.clock.RelativeClock;
import org.apache.flink.util.clock.SystemClock;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.CompilerControl;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/**
 * The time that a Flink watermark generator takes for one record. A source calls it between other
 * work, so the call is not inlined into the loop, where the generator's state would stay in
 * registers. A lap has one periodic call: at Flink's 200 ms, that is 650,000 records a second. Each
 * thread has a state of its own.
 */
@State(Scope.Thread)
@SuppressWarnings("NullAway.Init") // JMH sets the parameters, then calls setUp.
public class GeneratorBenchmark extends BatchBenchmark implements Pairable {
  /** {@code tidemark} for {@code RecordWatermarks.periodic}, or {@code flink}. */
  @Param({"tidemark", "flink"})
  public String generator;

  /** As in {@link BatchCostBenchmark}. */
  @Param(Defaults.WORKLOAD)
  public String workload;

  /** The share of records that are late. */
  @Param(Defaults.LATE_RATE)
  public double lateRate;

  /** In milliseconds. */
  @Param(Defaults.MAX_LATENESS)
  public long maxLateness;

  private final Split split = new Split();
  private WatermarkStrategy<String> strategy;
  private WatermarkGenerator<String> subject;
  private long[] times;
  private int next;

  /** Makes the stream. */
  @Setup
  public void setUp() throws IOException {
    WatermarkConfig config =
        Streams.config(workload, maxLateness, Long.parseLong(Defaults.MIN_ADVANCE));
    strategy =
        switch (generator) {
          case "tidemark" -> RecordWatermarks.periodic(config);
          case "flink" -> WatermarkStrategy.forBoundedOutOfOrderness(config.maxLateness());
          default ->
              throw new IllegalArgumentException(
                  "generator is tidemark or flink, not " + generator);
        };
    EventStream stream = Streams.of(workload, 1, lateRate, config, Long.parseLong(Defaults.SEED));
    times = stream.times();
    subject = strategy.createWatermarkGenerator(split);
  }

  @Override
  public TimedCell enter(SharedStreams streams) throws IOException {
    setUp();
    return () -> {
      do {
        onEvent();
      } while (next != 0);
      return times.length;
    };
  }

  /** Gives the generator one record. */
  @Benchmark
  @CompilerControl(CompilerControl.Mode.DONT_INLINE)
  public void onEvent() {
    subject.onEvent("", times[next], split);
    if (++next == times.length) {
      startOver();
    }
  }

  @CompilerControl(CompilerControl.Mode.DONT_INLINE)
  private void startOver() {
    split.emitted = false;
    subject.onPeriodicEmit(split);
    if (!split.emitted) {
      throw new IllegalStateException(generator + " emitted no watermark");
    }
    subject = strategy.createWatermarkGenerator(split);
    next = 0;
  }

  private static final class Split implements WatermarkGeneratorSupplier.Context, WatermarkOutput {
    private boolean emitted;

    @Override
    public MetricGroup getMetricGroup() {
      return new UnregisteredMetricsGroup();
    }

    @Override
    public RelativeClock getInputActivityClock() {
      return SystemClock.getInstance();
    }

    @Override
    public void emitWatermark(Watermark watermark) {
      emitted = true;
    }

    @Override
    public void markIdle() {}

    @Override
    public void markActive() {}
  }
}
