package io.tidemark.jmh.batch;

import io.tidemark.core.BatchResult;
import io.tidemark.core.EventTime;
import io.tidemark.jmh.internal.Pairable;
import io.tidemark.jmh.internal.SharedStreams;
import io.tidemark.jmh.internal.TimedCell;
import io.tidemark.simulator.workload.Workload;
import java.io.IOException;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/**
 * Finding a batch's greatest time and judging its records against the W that it found, in one loop
 * or in two. Both are plain scalar code with the same answers, so only the passes differ. The
 * largest size outgrows the last-level cache, where locality should matter most. Each thread has a
 * state of its own.
 */
@State(Scope.Thread)
@SuppressWarnings("NullAway.Init") // JMH sets the parameters, then calls setUp.
public class PassesBenchmark extends BatchBenchmark implements Pairable {
  private static final long BOUND = Streams.config().maxLateness().toMillis();

  /** {@code one} or {@code two}. */
  @Param({"one", "two"})
  public String passes;

  /** Records a batch. */
  @Param({"1000", "100000", "4000000"})
  public int batchSize;

  private final BatchResult result = new BatchResult();
  private boolean fused;
  private long[] times;
  private int offset;
  private long watermark = EventTime.NO_TIME;

  /** Makes the stream. */
  @Setup
  public void setUp() {
    prepare(stream());
  }

  @Override
  public TimedCell enter(SharedStreams streams) throws IOException {
    prepare(streams.of(List.of(batchSize), () -> List.of(stream())).get(0));
    return () -> {
      judge();
      return 1;
    };
  }

  private long[] stream() {
    return Streams.generated(Workload.STEADY, batchSize, 0.01, Streams.config()).times();
  }

  private void prepare(long[] stream) {
    fused =
        switch (passes) {
          case "one" -> true;
          case "two" -> false;
          default -> throw new IllegalArgumentException("passes is one or two, not " + passes);
        };
    times = stream;
  }

  /** Judges one batch. */
  @Benchmark
  public BatchResult judge() {
    if (offset == times.length) {
      offset = 0;
      watermark = EventTime.NO_TIME;
    }
    result.begin(batchSize);
    long max =
        fused
            ? onePass(times, offset, batchSize, watermark)
            : twoPasses(times, offset, batchSize, watermark);
    watermark = Math.max(watermark, max - BOUND);
    offset += batchSize;
    return result;
  }

  private long onePass(long[] times, int from, int length, long below) {
    long max = EventTime.NO_TIME;
    for (int i = 0; i < length; i++) {
      max = Math.max(max, times[from + i]);
      if (times[from + i] < below) {
        result.markLate(i);
      }
    }
    return max;
  }

  private long twoPasses(long[] times, int from, int length, long below) {
    long max = EventTime.NO_TIME;
    for (int i = 0; i < length; i++) {
      max = Math.max(max, times[from + i]);
    }
    for (int i = 0; i < length; i++) {
      if (times[from + i] < below) {
        result.markLate(i);
      }
    }
    return max;
  }
}
