package io.tidemark.core.partition;

import io.tidemark.core.PerRecordStrategy;
import io.tidemark.core.StrategyFactory;
import io.tidemark.core.WatermarkConfig;
import io.tidemark.core.merge.BufferedWatermarks;
import io.tidemark.core.merge.WatermarkMerger;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.LongConsumer;
import java.util.function.LongSupplier;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Describes a {@link Coordinator}. It belongs to one thread at a time. A number out of range is
 * refused with an {@link IllegalArgumentException} that names the setting.
 *
 * @param <T> the type of the records
 */
public final class CoordinatorBuilder<T> {
  private static final int MOST_PARTITIONS = 1 << 12;
  private static final int MOST_RECORDS = 1 << 20;

  private final Function<? super T, ?> keyOf;
  private final ToLongFunction<? super T> timeOf;
  private int partitions = 1;
  private int batchSize = 1000;
  private int queueCapacity = 4000;
  private WatermarkConfig config = WatermarkConfig.defaults();
  private StrategyFactory strategy = PerRecordStrategy::new;
  private Function<List<Integer>, WatermarkMerger<Integer>> merger = BufferedWatermarks::withIds;
  private @Nullable Clocks clocks;
  private RecordSink<? super T> lateOutput = (partition, record) -> {};
  private LongConsumer listener = watermark -> {};

  CoordinatorBuilder(Function<? super T, ?> keyOf, ToLongFunction<? super T> timeOf) {
    this.keyOf = Objects.requireNonNull(keyOf, "keyOf");
    this.timeOf = Objects.requireNonNull(timeOf, "timeOf");
  }

  /** Sets the number of partitions, and so of threads: 1 by default, at most 4,096. */
  public CoordinatorBuilder<T> partitions(int count) {
    this.partitions = inRange("partitions", count, MOST_PARTITIONS);
    return this;
  }

  /**
   * Sets the most records in a batch: 1,000 by default, at most 1,048,576. A worker waits up to a
   * millisecond for a batch to fill, and no batch is larger than the queue.
   */
  public CoordinatorBuilder<T> batchSize(int records) {
    this.batchSize = inRange("batchSize", records, MOST_RECORDS);
    return this;
  }

  /** Sets how many records each partition's queue holds: 4,000 by default, at most 1,048,576. */
  public CoordinatorBuilder<T> queueCapacity(int records) {
    this.queueCapacity = inRange("queueCapacity", records, MOST_RECORDS);
    return this;
  }

  /**
   * Sets every partition's time unit, lateness bound, late policy, idle timeout and future guard.
   */
  public CoordinatorBuilder<T> config(WatermarkConfig config) {
    this.config = Objects.requireNonNull(config, "config");
    return this;
  }

  /** Sets what makes each partition's strategy: {@code per-record} by default. */
  public CoordinatorBuilder<T> strategy(StrategyFactory strategy) {
    this.strategy = Objects.requireNonNull(strategy, "strategy");
    return this;
  }

  /**
   * Sets what makes a new merger of the ids given: {@code BufferedWatermarks::withIds} by default.
   */
  public CoordinatorBuilder<T> merger(Function<List<Integer>, WatermarkMerger<Integer>> merger) {
    this.merger = Objects.requireNonNull(merger, "merger");
    return this;
  }

  /**
   * Sets the clock, in epoch milliseconds whatever the config's unit. It is called from many
   * threads. Elapsed time is then the sum of its steps forward; by default it is measured apart
   * from the system's wall clock.
   */
  public CoordinatorBuilder<T> clock(LongSupplier clock) {
    return clocks(Clocks.injected(clock));
  }

  CoordinatorBuilder<T> clocks(Clocks clocks) {
    this.clocks = clocks;
    return this;
  }

  /** Sets where late records go under {@code DROP}. By default they are only counted. */
  public CoordinatorBuilder<T> lateOutput(RecordSink<? super T> lateOutput) {
    this.lateOutput = Objects.requireNonNull(lateOutput, "lateOutput");
    return this;
  }

  /**
   * Sets who hears the merged watermark. The workers call it one at a time with strictly rising
   * values, skipping any that a later one has overtaken. After {@link Coordinator#endInput} the
   * last is {@link Long#MAX_VALUE}. If it throws, the coordinator fails.
   */
  public CoordinatorBuilder<T> onWatermark(LongConsumer listener) {
    this.listener = Objects.requireNonNull(listener, "listener");
    return this;
  }

  /** Starts a coordinator that delivers to {@code sink}. Its threads run until it is closed. */
  public Coordinator<T> start(RecordSink<? super T> sink) {
    Objects.requireNonNull(sink, "sink");
    List<Integer> ids = IntStream.range(0, partitions).boxed().toList();
    WatermarkMerger<Integer> made = merger.apply(ids);
    if (!made.ids().equals(Set.copyOf(ids))) {
      throw new IllegalArgumentException(
          "the merger must have the inputs 0 to " + (partitions - 1) + ", not " + made.ids());
    }
    PartitionSettings<T> settings =
        new PartitionSettings<>(
            config,
            strategy,
            clocks == null ? Clocks.system(config) : clocks,
            batchSize,
            queueCapacity,
            sink,
            lateOutput);
    Coordinator<T> coordinator =
        new Coordinator<>(keyOf, timeOf, partitions, settings, new SharedMerge(made, listener));
    coordinator.start();
    return coordinator;
  }

  private static int inRange(String setting, int value, int most) {
    if (value < 1 || value > most) {
      throw new IllegalArgumentException(setting + " must be from 1 to " + most + ": " + value);
    }
    return value;
  }
}
