package io.tidemark.jmh.batch;

import io.tidemark.core.BatchResult;
import io.tidemark.core.BatchStrategy;
import io.tidemark.core.StrategyFactory;
import io.tidemark.core.WatermarkConfig;
import io.tidemark.core.WatermarkManager;
import io.tidemark.jmh.subject.Subjects;
import io.tidemark.simulator.workload.Workload;
import io.tidemark.strategies.KernelChoice;
import io.tidemark.strategies.StrategySettings;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Threads;
import org.openjdk.jmh.infra.ThreadParams;

/**
 * The time for one thread's batch of 1,000 while a second thread does the same, on the same manager
 * or on one allocated right beside it. Run {@code alone} with one thread, for the baseline.
 *
 * <p>Both threads read the same stream. The first to reach its end starts a new lap for both, so
 * neither waits for the other. The bound is longer than a lap, so that a thread that falls behind
 * on a shared manager still finds the same records late.
 */
@State(Scope.Benchmark)
@Threads(2)
@SuppressWarnings("NullAway.Init") // JMH sets the parameters, then calls setUp.
public class ContentionBenchmark extends BatchBenchmark {
  private static final int BATCH_SIZE = 1000;
  private static final WatermarkConfig CONFIG =
      Streams.config().withMaxLateness(Duration.ofMinutes(3));

  /** A registry name, or a plug-in's. */
  @Param({"per-record", "batch-max", "exact"})
  public String strategy;

  /** {@code shared}, {@code adjacent} or {@code alone}. */
  @Param({"shared", "adjacent"})
  public String sharing;

  private final AtomicReference<WatermarkManager[]> lap = new AtomicReference<>();
  private StrategyFactory factory;
  private long[] times;

  /** One thread's place in the stream. */
  @State(Scope.Thread)
  public static class Worker {
    private final BatchResult result = new BatchResult();
    private int index;
    private WatermarkManager[] lap = {};
    private BatchStrategy subject;
    private int offset;

    /** Picks this thread's manager. */
    @Setup
    public void setUp(ThreadParams thread) {
      index = thread.getThreadIndex() % 2;
    }
  }

  /** Makes the stream and the first lap. */
  @Setup
  public void setUp() {
    // Named, so that exact does not change its kernel while it is timed.
    KernelChoice kernel =
        KernelChoice.AUTO.vectorBits() > 0 ? KernelChoice.VECTOR : KernelChoice.SCALAR;
    factory = Subjects.strategy(strategy, StrategySettings.defaults().withKernel(kernel));
    times = Streams.generated(Workload.STEADY, BATCH_SIZE, 0.01, CONFIG).times();
    lap.set(freshManagers());
  }

  /** Judges one batch. */
  @Benchmark
  public BatchResult judge(Worker worker) {
    if (worker.offset == times.length) {
      lap.compareAndSet(worker.lap, freshManagers());
    }
    WatermarkManager[] current = Objects.requireNonNull(lap.get());
    if (current != worker.lap) {
      worker.lap = current;
      worker.subject = factory.create(current[worker.index]);
      worker.offset = 0;
    }
    worker.subject.process(times, worker.offset, BATCH_SIZE, worker.result);
    worker.offset += BATCH_SIZE;
    return worker.result;
  }

  private WatermarkManager[] freshManagers() {
    WatermarkManager first = new WatermarkManager(0, CONFIG);
    return switch (sharing) {
      case "shared", "alone" -> new WatermarkManager[] {first, first};
      case "adjacent" -> new WatermarkManager[] {first, new WatermarkManager(1, CONFIG)};
      default -> throw new IllegalArgumentException("unknown sharing: " + sharing);
    };
  }
}
