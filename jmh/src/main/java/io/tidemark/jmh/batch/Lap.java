package io.tidemark.jmh.batch;

import com.sun.management.ThreadMXBean;
import io.tidemark.core.BatchResult;
import io.tidemark.core.BatchStrategy;
import io.tidemark.core.StrategyFactory;
import io.tidemark.core.WatermarkConfig;
import io.tidemark.core.WatermarkManager;
import io.tidemark.jmh.internal.SharedStreams;
import io.tidemark.simulator.workload.EventStream;
import java.lang.management.ManagementFactory;
import java.util.function.LongSupplier;
import org.openjdk.jmh.annotations.CompilerControl;

/**
 * Feeds a stream to a subject batch by batch, and starts over with a fresh subject at its end.
 * Feeding one batch again and again would stop the watermark, and time something else.
 */
final class Lap {
  private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

  private final Form.Batches batches;
  private final int records;
  private final long[] clocks;
  private final StrategyFactory factory;
  private final WatermarkConfig config;
  private final long expectedLate;
  private final LongSupplier clock = this::clock;
  private final BatchResult result = new BatchResult();

  private BatchStrategy subject;
  private int batch;
  private long late;
  private long allocatedAtStart;

  /**
   * @param stream in milliseconds; the subject gets it in the config's unit
   * @param expectedLate what the replay found; a lap that reports anything else throws, so the
   *     compiled code is checked too
   */
  Lap(
      EventStream stream,
      int batchSize,
      Form form,
      SharedStreams streams,
      StrategyFactory factory,
      WatermarkConfig config,
      long expectedLate) {
    this.batches = form.layOut(Streams.timesIn(config.timeUnit(), stream), batchSize, streams);
    this.records = stream.size();
    this.clocks = Streams.batchClocks(stream, batchSize);
    this.factory = factory;
    this.config = config;
    this.expectedLate = expectedLate;
    this.subject = factory.create(new WatermarkManager(0, config, clock));
  }

  /** Returns the late records that a subject finds in one lap of the array form. */
  static long lateAsArrays(
      EventStream stream, int batchSize, StrategyFactory factory, WatermarkConfig config) {
    Lap lap = new Lap(stream, batchSize, Form.ARRAY, new SharedStreams(), factory, config, 0);
    for (; lap.batch < lap.batches(); lap.batch++) {
      lap.batches.judge(lap.batch, lap.subject, lap.result);
      lap.late += lap.result.lateCount();
    }
    return lap.late;
  }

  /** Judges the next batch, and returns the verdicts. */
  BatchResult next(LapCounts counts) {
    batches.judge(batch, subject, result);
    late += result.lateCount();
    if (++batch == clocks.length) {
      startOver(counts);
    }
    return result;
  }

  /** Judges the batches up to the end of the lap. */
  void runOn(LapCounts counts) {
    do {
      next(counts);
    } while (batch != 0);
  }

  int batches() {
    return clocks.length;
  }

  private long clock() {
    return clocks[batch];
  }

  @CompilerControl(CompilerControl.Mode.DONT_INLINE)
  private void startOver(LapCounts counts) {
    long allocatedAtEnd = THREADS.getCurrentThreadAllocatedBytes();
    if (late != expectedLate) {
      throw new IllegalStateException(
          "the subject found " + late + " late records where the replay found " + expectedLate);
    }
    subject = factory.create(new WatermarkManager(0, config, clock));
    long allocatedNow = THREADS.getCurrentThreadAllocatedBytes();
    counts.add(
        clocks.length,
        records,
        late,
        allocatedAtEnd - allocatedAtStart,
        allocatedNow - allocatedAtEnd);
    allocatedAtStart = allocatedNow;
    batch = 0;
    late = 0;
  }
}
