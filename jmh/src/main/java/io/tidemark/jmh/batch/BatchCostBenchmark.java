package io.tidemark.jmh.batch;

import io.tidemark.core.BatchResult;
import io.tidemark.core.BatchStrategy;
import io.tidemark.core.StrategyFactory;
import io.tidemark.core.WatermarkConfig;
import io.tidemark.core.WatermarkManager;
import io.tidemark.jmh.internal.Pairable;
import io.tidemark.jmh.internal.SharedStreams;
import io.tidemark.jmh.internal.TimedCell;
import io.tidemark.jmh.internal.Turns;
import io.tidemark.jmh.internal.WarmUp;
import io.tidemark.jmh.results.Defaults;
import io.tidemark.jmh.subject.InPlacePeer;
import io.tidemark.jmh.subject.PeerLoop;
import io.tidemark.jmh.subject.Subjects;
import io.tidemark.simulator.fidelity.FidelityMeter;
import io.tidemark.simulator.fidelity.StrategyFidelity;
import io.tidemark.simulator.workload.EventStream;
import io.tidemark.simulator.workload.Workloads;
import io.tidemark.strategies.KernelChoice;
import io.tidemark.strategies.Strategies;
import io.tidemark.strategies.StrategySettings;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/**
 * The time to give a verdict on each record of one batch, and to move the watermark.
 *
 * <p>The stream is made beforehand and never rewritten, is too long for a branch predictor to
 * learn, and moves on with every batch. The clock is the replay's: on the real one an epoch would
 * span hours of event time. Each thread has a state of its own.
 */
@State(Scope.Thread)
@SuppressWarnings("NullAway.Init") // JMH sets the parameters, then calls setUp.
public class BatchCostBenchmark extends BatchBenchmark implements Pairable {
  private static final int LEAST_FOR_VECTORS = 32;
  private static final long MOST_DEFERRED = 1L << 30;

  /** A registry name, {@code flink}, {@code jet} or {@code floor}. */
  @Param({
    "per-record",
    "batch-max",
    "sampled",
    "epoch",
    "conditional",
    "exact",
    "flink",
    "jet",
    "floor"
  })
  public String strategy;

  /** Records a batch. */
  @Param(Defaults.BATCH_SIZE)
  public int batchSize;

  /** The share of records that {@code per-record} finds late. */
  @Param(Defaults.LATE_RATE)
  public double lateRate;

  /** One of the {@link Workloads}, or {@code trace}. */
  @Param(Defaults.WORKLOAD)
  public String workload;

  /**
   * {@code array} for a slice of a long[], {@code objects} for a list of records, {@code buffer}
   * for a slice of a direct buffer, or {@code buffers} for another direct buffer each batch.
   */
  @Param(Defaults.FORM)
  public String form;

  /** {@code auto}, {@code vector} or {@code scalar}. */
  @Param(Defaults.KERNEL)
  public String kernel;

  /** In milliseconds. The peers have no such setting. */
  @Param(Defaults.MIN_ADVANCE)
  public long minAdvance;

  /** In milliseconds. */
  @Param(Defaults.MAX_LATENESS)
  public long maxLateness;

  /** The share of records without a time: nulls in a buffer, and NO_TIME in the other forms. */
  @Param(Defaults.NULL_RATE)
  public double nullRate;

  /** What the subject gets its times in: {@code ms}, {@code us} or {@code ns}. */
  @Param(Defaults.TIME_UNIT)
  public String timeUnit = Defaults.TIME_UNIT;

  /** Of the generated stream. */
  @Param(Defaults.SEED)
  public long seed = Long.parseLong(Defaults.SEED);

  /** {@code sampled} judges every n-th record. */
  @Param(Defaults.SAMPLE_EVERY)
  public int sampleEvery = Variants.USUAL.sampleEvery();

  /** That of {@code epoch}, in milliseconds. */
  @Param(Defaults.EPOCH)
  public long epoch = Variants.USUAL.epochMillis();

  /** That of {@code conditional}, in milliseconds. */
  @Param(Defaults.THRESHOLD)
  public long threshold = Variants.USUAL.thresholdMillis();

  private Lap lap;

  /** Makes the stream, checks the subject against the replay, and gives a peer its best loop. */
  @Setup
  public void setUp() throws Exception {
    BatchCell cell = new BatchCell(ways(new SharedStreams()), /* judges= */ false);
    WarmUp.ofThisJvm().untilCompiled(List.of(new Turns(cell)));
    cell.settle();
    lap = cell.way();
  }

  @Override
  public TimedCell enter(SharedStreams streams) throws IOException {
    return new BatchCell(ways(streams), !strategy.equals(Subjects.FLOOR));
  }

  /** Returns a checked lap for each way in which the subject can run: several only for a peer. */
  private List<Lap> ways(SharedStreams streams) throws IOException {
    Form batchForm = Form.labelled(form);
    WatermarkConfig config = Streams.config(workload, maxLateness, minAdvance);
    KernelChoice choice = KernelChoice.valueOf(kernel.toUpperCase(Locale.ROOT));
    StrategySettings settings =
        new Variants(sampleEvery, epoch, threshold).settings().withKernel(choice);
    EventStream stream = Streams.withNulls(stream(streams, config), nullRate);
    WatermarkConfig inUnit = config.withTimeUnit(unit());
    long replayed = expectedLate(settings, stream, config);
    // The replay is in milliseconds, and a bound that is learned may round otherwise in a finer
    // unit.
    long late =
        inUnit.equals(config) || Subjects.names().contains(strategy)
            ? replayed
            : Lap.lateAsArrays(stream, batchSize, Subjects.forReplay(strategy, settings), inUnit);
    Function<StrategyFactory, Lap> lapOf =
        subject -> new Lap(stream, batchSize, batchForm, streams, subject, inUnit, late);
    if (!Subjects.isPeer(strategy)) {
      Lap only = lapOf.apply(Subjects.forTiming(strategy, settings));
      if (strategy.equals(Strategies.EXACT)
          && batchSize >= LEAST_FOR_VECTORS
          && batchForm != Form.OBJECTS) {
        // As in a long job, exact starts with scalar code, and the JIT has seen that.
        for (long run = 0; choice.isDeferred() && run < MOST_DEFERRED; run += stream.size()) {
          only.runOn(new LapCounts());
        }
      }
      return List.of(only);
    }
    List<Lap> ways = new ArrayList<>();
    for (PeerLoop loop : PeerLoop.values()) {
      ways.add(lapOf.apply(peer(settings, loop, false)));
      if (batchForm.isColumnar()) {
        ways.add(lapOf.apply(peer(settings, loop, true)));
      }
    }
    return ways;
  }

  private EventStream stream(SharedStreams streams, WatermarkConfig config) throws IOException {
    List<long[]> arrays =
        streams.of(
            List.of(workload, batchSize, lateRate, maxLateness, minAdvance, seed),
            () -> {
              EventStream made = Streams.of(workload, batchSize, lateRate, config, seed);
              return List.of(made.times(), made.arrivals());
            });
    return new EventStream(arrays.get(0), arrays.get(1));
  }

  private TimeUnit unit() {
    return switch (timeUnit) {
      case "ms" -> TimeUnit.MILLISECONDS;
      case "us" -> TimeUnit.MICROSECONDS;
      case "ns" -> TimeUnit.NANOSECONDS;
      default -> throw new IllegalArgumentException("timeUnit is ms, us or ns, not " + timeUnit);
    };
  }

  // A peer only subtracts its bound, so it takes any unit for milliseconds and converts nothing.
  private StrategyFactory peer(StrategySettings settings, PeerLoop loop, boolean inPlace) {
    StrategyFactory peer = Subjects.forTiming(strategy, settings, loop);
    long bound = unit().convert(maxLateness, TimeUnit.MILLISECONDS);
    WatermarkManager bounded = new WatermarkManager(0, Streams.config(workload, bound, 0));
    return manager -> inPlace ? new InPlacePeer(peer.create(bounded), loop) : peer.create(bounded);
  }

  /** Judges one batch. */
  @Benchmark
  public BatchResult judge(LapCounts counts) {
    return lap.next(counts);
  }

  /**
   * Returns the late records that the replay finds for the subject on a stream of whole batches.
   *
   * @throws IllegalStateException if a peer differs from its model, or exact from the reference
   */
  private long expectedLate(StrategySettings settings, EventStream stream, WatermarkConfig config) {
    if (strategy.equals(Subjects.FLOOR)) {
      return 0;
    }
    StrategyFactory subject = Subjects.forReplay(strategy, settings);
    if (Subjects.isPeer(strategy)) {
      requireSameVerdicts(strategy, subject, Subjects.modelOf(strategy), stream, batchSize, config);
    }
    StrategyFidelity found =
        FidelityMeter.measure(stream.records(), config, batchSize, Map.of(strategy, subject))
            .strategy(strategy);
    if (strategy.equals(Strategies.EXACT) && found.extraLate() + found.missedLate() > 0) {
      throw new IllegalStateException("exact differs from the reference: " + found);
    }
    return found.late();
  }

  static void requireSameVerdicts(
      String name,
      StrategyFactory subject,
      StrategyFactory model,
      EventStream stream,
      int batchSize,
      WatermarkConfig config) {
    BatchStrategy real = subject.create(new WatermarkManager(0, config));
    BatchStrategy modelled = model.create(new WatermarkManager(0, config));
    BatchResult actual = new BatchResult();
    BatchResult expected = new BatchResult();
    for (int from = 0; from < stream.size(); from += batchSize) {
      real.process(stream.times(), from, batchSize, actual);
      modelled.process(stream.times(), from, batchSize, expected);
      for (int i = 0; i < batchSize; i++) {
        if (actual.isLate(i) != expected.isLate(i)) {
          throw new IllegalStateException(name + " differs from its model at record " + (from + i));
        }
      }
    }
  }
}
