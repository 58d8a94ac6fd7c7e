package io.tidemark.jmh.batch;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.core.LatePolicy;
import io.tidemark.core.WatermarkConfig;
import io.tidemark.jmh.results.Defaults;
import io.tidemark.simulator.ReplayClock;
import io.tidemark.simulator.workload.EventStream;
import io.tidemark.simulator.workload.Workload;
import io.tidemark.simulator.workload.Workloads;
import java.io.BufferedOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.LongBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Random;
import java.util.concurrent.TimeUnit;

/** The streams that are timed, so that the replays can use the very same. Safe from any thread. */
public final class Streams {
  /** The {@code workload} that stands for a recording. */
  public static final String TRACE = "trace";

  /** The system property that tells a fork where {@link #save} put the recording. */
  public static final String TRACE_PROPERTY = "tidemark.bench.trace";

  /** The largest batch. Eight of them, with their arrival times, must fit a fork's heap. */
  private static final int MAX_BATCH_SIZE = 4_000_000;

  // With 32,768 records a branch predictor learns where the late ones are.
  private static final int LEAST_RECORDS = 131_072;
  private static final int LEAST_BATCHES = 8;
  private static final long SEED = Long.parseLong(Defaults.SEED);

  private Streams() {}

  /** Returns the default settings with the {@code DROP} policy. */
  public static WatermarkConfig config() {
    return WatermarkConfig.defaults().withLatePolicy(LatePolicy.DROP);
  }

  /**
   * Returns {@link #config(long, long)} for a workload. As in a replay, a recording has no future
   * guard, since its arrival column may go by another clock than its times.
   */
  public static WatermarkConfig config(String workload, long maxLateness, long minAdvance) {
    WatermarkConfig config = config(maxLateness, minAdvance);
    return workload.equals(TRACE) ? config.withoutMaxFutureSkew() : config;
  }

  /** Returns {@link #config()} with another bound and step, in milliseconds. */
  public static WatermarkConfig config(long maxLateness, long minAdvance) {
    return config()
        .withMaxLateness(Duration.ofMillis(maxLateness))
        .withMinAdvance(Duration.ofMillis(minAdvance));
  }

  /** Returns the generated stream of one lap: whole batches, and enough of them. */
  public static EventStream generated(
      Workload workload, int batchSize, double lateRate, WatermarkConfig config) {
    return generated(workload.label(), batchSize, lateRate, config, SEED);
  }

  /** The same for any of the {@link Workloads}, from a seed. */
  public static EventStream generated(
      String workload, int batchSize, double lateRate, WatermarkConfig config, long seed) {
    return Workloads.generate(workload, lapRecords(batchSize, 0), lateRate, config, seed);
  }

  /** Returns one lap of a workload, which may be {@link #TRACE}. */
  static EventStream of(
      String workload, int batchSize, double lateRate, WatermarkConfig config, long seed)
      throws IOException {
    return workload.equals(TRACE)
        ? recorded(batchSize)
        : generated(workload, batchSize, lateRate, config, seed);
  }

  /** Returns the stream with about this share of its times taken out, at seeded random places. */
  static EventStream withNulls(EventStream stream, double nullRate) {
    if (!(nullRate >= 0 && nullRate <= 1)) {
      throw new IllegalArgumentException("nullRate must be from 0 to 1: " + nullRate);
    }
    if (nullRate == 0) {
      return stream;
    }
    // Not the generator's seed, whose draws also place the late records.
    Random random = new Random(SEED + 1);
    long[] times = stream.times().clone();
    Arrays.setAll(times, i -> random.nextDouble() < nullRate ? NO_TIME : times[i]);
    return new EventStream(times, stream.arrivals());
  }

  /** Returns the very same instants in another unit, so that the replay's verdicts still hold. */
  static long[] timesIn(TimeUnit unit, EventStream stream) {
    long factor = unit.convert(Duration.ofMillis(1));
    try {
      return factor == 1
          ? stream.times()
          : Arrays.stream(stream.times())
              .map(time -> time == NO_TIME ? NO_TIME : Math.multiplyExact(time, factor))
              .toArray();
    } catch (ArithmeticException e) {
      throw new IllegalArgumentException("the stream's times do not fit a long of " + unit, e);
    }
  }

  /** Returns one lap of the recording that {@link #TRACE_PROPERTY} names, laid end to end. */
  static EventStream recorded(int batchSize) throws IOException {
    String file = System.getProperty(TRACE_PROPERTY);
    if (file == null) {
      throw new IllegalArgumentException("the workload 'trace' is run by: bench --trace FILE");
    }
    LongBuffer values = ByteBuffer.wrap(Files.readAllBytes(Path.of(file))).asLongBuffer();
    long[] times = new long[values.remaining() / 2];
    long[] arrivals = new long[times.length];
    values.get(times).get(arrivals);
    return new EventStream(times, arrivals).repeatedTo(lapRecords(batchSize, times.length));
  }

  /** Writes a recording for the forks, which then need not parse it. */
  public static void save(EventStream recording, Path file) throws IOException {
    try (DataOutputStream out =
        new DataOutputStream(new BufferedOutputStream(Files.newOutputStream(file), 1 << 16))) {
      for (long[] values : new long[][] {recording.times(), recording.arrivals()}) {
        for (long value : values) {
          out.writeLong(value);
        }
      }
    }
  }

  /** Throws {@link IllegalArgumentException} for a batch size that cannot be measured. */
  public static void checkBatchSize(int batchSize) {
    if (batchSize < 1 || batchSize > MAX_BATCH_SIZE) {
      throw new IllegalArgumentException(
          "a batch size must be from 1 to " + MAX_BATCH_SIZE + ": " + batchSize);
    }
  }

  /** Returns the length of a lap that holds at least {@code records} records. */
  public static int lapRecords(int batchSize, int records) {
    checkBatchSize(batchSize);
    int batches = (Math.max(records, LEAST_RECORDS) + batchSize - 1) / batchSize;
    return Math.max(LEAST_BATCHES, batches) * batchSize;
  }

  /** Returns the replay's clock for each batch: the greatest arrival, or else time, so far. */
  public static long[] batchClocks(EventStream stream, int batchSize) {
    return ReplayClock.ofBatches(stream.times(), stream.arrivals(), batchSize);
  }
}
