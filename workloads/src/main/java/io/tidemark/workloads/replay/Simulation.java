package io.tidemark.workloads.replay;

import io.tidemark.workloads.engine.Engine;
import io.tidemark.workloads.engine.EngineSettings;
import io.tidemark.workloads.engine.internal.EngineModel;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * All that the {@code replay} command computes: every strategy of the plan against {@code
 * per-record}, and what a job on each engine drops and how long its results wait.
 *
 * <p>Memory follows the open batches and windows. An engine knows its partitions from the start, so
 * a trace that has any is also written to a temporary file, from which the engine starts again if
 * another turns up. Several engines, arrival order and the future guard run from that file in
 * {@link #finish}. Its failure is an {@link java.io.UncheckedIOException}. An instance is for one
 * thread at a time and serves one trace.
 */
public final class Simulation implements Closeable {
  /** 90 MB. It fits 10,000 partitions at 1,000 a batch. */
  private static final long MOST_BATCHED = 10_000_000;

  /**
   * The figures. Immutable.
   *
   * @param replay its merged watermark and waits are the first engine's, if any
   * @param engines in the order of the plan
   */
  public record Outcome(ReplayOutcome replay, List<EngineOutcome> engines) {
    /** Copies the list. */
    public Outcome {
      engines = List.copyOf(engines);
    }
  }

  private final boolean partitioned;
  private final Feed feed;
  private final EngineModel reference;
  private final Lanes lanes;
  private final TimelineSampler timeline;
  private final List<EngineOutcome> engines = new ArrayList<>();
  private HoldingBack holding;

  /**
   * Starts a replay.
   *
   * @param late hears of each record that {@code per-record} judges late, in the order of replay
   * @param dropped hears of each record that is in no window's result, engine after engine
   * @throws IllegalArgumentException if the batch size is below 1
   */
  public Simulation(ReplayPlan plan, RecordListener late, RecordListener dropped) {
    this(plan, late, dropped, null);
  }

  /**
   * Starts a replay in which {@code times}, unless it is null, hears of every record as the
   * strategies see it.
   */
  public Simulation(
      ReplayPlan plan, RecordListener late, RecordListener dropped, @Nullable TimeListener times) {
    partitioned = plan.partitioned;
    feed = new Feed(plan.config, plan.batchSize, plan.order);
    reference = EngineModel.reference(plan.config);
    lanes = new Lanes(reference, plan.config, plan.batchSize, plan.strategies, MOST_BATCHED);
    timeline = new TimelineSampler(reference, step -> step.late, lanes::leastWatermarks);
    holding = new HoldingBack(reference);
    Observer listeners =
        step -> {
          if (step.late) {
            late.accept(step.line, step.time);
          }
          if (times != null) {
            times.accept(step.partition, step.judgedTime(), step.arrival);
          }
        };
    Driver driver =
        plan.engines.isEmpty()
            ? new Driver(reference, null, lanes, listeners, timeline, holding)
            : new Driver(reference, null, lanes, listeners, timeline);
    feed.attach(new Pass(driver, lanes::finish), /* hasGuard= */ true);
    plan.engines.forEach(settings -> attach(plan, settings, dropped));
  }

  private void attach(ReplayPlan plan, EngineSettings settings, RecordListener dropped) {
    // In a comparison, one engine with too many open windows must not cost the others' figures.
    boolean dropsSuffice = plan.engines.size() > 1;
    Function<RecordListener, Pass> passes =
        listener -> {
          EngineRun run = new EngineRun(settings, plan.config, dropsSuffice, listener);
          return new Pass(run.driver, () -> collect(run));
        };
    boolean hasGuard = settings.engine().has(Engine.Feature.FUTURE_GUARD);
    if (plan.engines.size() > 1) {
      feed.defer(passes.apply(dropped), hasGuard);
    } else if (partitioned) {
      feed.attachKnowingPartitions(passes, dropped, hasGuard);
    } else {
      feed.attach(passes.apply(dropped), hasGuard);
    }
  }

  /**
   * Says, before the first record, that there are at least this many partitions. One that never
   * sends then holds the merged watermark back, as it does in a real job.
   *
   * @throws IllegalArgumentException if the plan has fewer
   */
  public void expectPartitions(int count) {
    if (count > 1 && !partitioned) {
      throw new IllegalArgumentException("the plan has no partition " + (count - 1));
    }
    feed.expect(count);
  }

  /**
   * Takes the next record. Either time may be {@code NO_TIME}.
   *
   * @param partition counted from 0
   * @param key records share windows if they share this number
   * @throws IllegalArgumentException if the open batches or windows grow past their limit
   */
  public void add(int partition, long time, long arrival, long key, long line) {
    if (partition != 0 && !partitioned) {
      throw new IllegalArgumentException("the plan has no partition " + partition);
    }
    feed.add(partition, time, arrival, key, line);
  }

  /**
   * Runs what had to wait for the end of the trace, and returns the figures.
   *
   * @throws IllegalArgumentException if the open batches or windows grow past their limit
   */
  public Outcome finish() {
    feed.finish();
    holding.finish();
    EngineOutcome first = engines.isEmpty() ? null : engines.get(0);
    return new Outcome(
        new ReplayOutcome(
            lanes.figures(),
            IntStream.range(0, lanes.all().size()).mapToObj(this::partition).toList(),
            first == null ? reference.watermark() : first.watermark(),
            timeline.timeline()),
        engines);
  }

  /** Removes the temporary file of a replay that did not finish. */
  @Override
  public void close() throws IOException {
    feed.close();
  }

  private void collect(EngineRun run) {
    if (engines.isEmpty()) {
      holding = run.holding;
    }
    engines.add(run.finish());
  }

  private ReplayOutcome.Partition partition(int id) {
    Lane lane = lanes.all().get(id);
    HoldingBack.Account held = holding.of(id);
    return new ReplayOutcome.Partition(
        lane.records, lane.outOfOrder, lane.maxDisorder, lane.late, held.millis, held.records);
  }
}
