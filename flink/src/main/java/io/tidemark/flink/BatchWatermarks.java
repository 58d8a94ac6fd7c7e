package io.tidemark.flink;

import io.tidemark.core.BatchStrategy;
import io.tidemark.core.StrategyFactory;
import io.tidemark.core.StrategyProvider;
import io.tidemark.core.WatermarkConfig;
import io.tidemark.core.WatermarkManager;
import io.tidemark.strategies.Strategies;
import io.tidemark.strategies.StrategySettings;
import io.tidemark.strategies.plugin.Plugin;
import io.tidemark.strategies.plugin.Plugins;
import java.io.Serializable;
import java.util.List;
import java.util.Objects;
import org.apache.flink.api.common.eventtime.SerializableTimestampAssigner;
import org.apache.flink.api.common.eventtime.TimestampAssigner;
import org.apache.flink.api.common.eventtime.WatermarkGenerator;
import org.apache.flink.api.common.eventtime.WatermarkOutput;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.util.OutputTag;
import org.jspecify.annotations.Nullable;

/**
 * Turns a stream of batches into a stream of timestamped records and watermarks, judging each batch
 * with a Tidemark strategy. Each subtask checkpoints its W and its strategy's state. Immutable, so
 * safe from any thread.
 *
 * <p>A subtask may get the batches of several splits, which the operator cannot tell apart. So W
 * never passes the input's watermark: give {@link #forSource} to the source. A job whose input has
 * no watermarks must say {@link #asOnePartition}.
 *
 * <p>Every late record goes to the side output. Under {@link io.tidemark.core.LatePolicy#DROP} it
 * goes only there; under the other policies it also stays in the main output. A batch's watermark,
 * W - 1, follows its records.
 *
 * <p>As one partition, with the same parallelism and batches, each record gets the same verdict
 * after a failure as without one, unless the strategy or the future guard goes by the clock.
 * Unaligned checkpoints save no watermarks between the records in flight, so a window downstream
 * may then accept a record that it would have found late. A checkpoint holds W once for each unit
 * of the maximum parallelism, so keep that modest. Above 128 subtasks each makes one call to the
 * JobManager for a checkpoint, which fails if that does.
 *
 * <p>Flink 1.20 does not chain the operator to its input. {@code setChainingStrategy(ALWAYS)} on
 * its transformation does, but changes the ids of operators that have no {@code uid}.
 *
 * <p>In BATCH execution mode, as everywhere in Flink, no record is late and the only watermark is
 * the last.
 *
 * @param <T> the type of the records
 */
public final class BatchWatermarks<T> implements Serializable {
  private static final long serialVersionUID = 1;

  final WatermarkConfig config;
  final SerializableTimestampAssigner<T> timeOf;
  final OutputTag<T> lateTag;
  final String strategyName;
  private final StrategySettings settings;
  // Null for a strategy that is found by its name.
  private final @Nullable ShippedProvider provider;
  // Null until the user or applyTo has chosen.
  private final @Nullable BatchInput input;

  private BatchWatermarks(
      WatermarkConfig config,
      SerializableTimestampAssigner<T> timeOf,
      OutputTag<T> lateTag,
      String strategyName,
      StrategySettings settings,
      @Nullable ShippedProvider provider,
      @Nullable BatchInput input) {
    this.config = FlinkTime.requireMillis(config);
    this.timeOf = Objects.requireNonNull(timeOf, "timeOf");
    this.lateTag = lateTag;
    this.strategyName = strategyName;
    this.settings = settings;
    this.provider = provider;
    this.input = input;
  }

  /**
   * Returns an operator description with the {@code exact} strategy.
   *
   * @param timeOf given a record and its batch's Flink timestamp, returns the record's event time.
   *     {@link io.tidemark.core.EventTime#NO_TIME} means "none" in both places
   * @param lateTag names the side output of late records; its type is also the main output's
   */
  public static <T> BatchWatermarks<T> of(
      WatermarkConfig config, SerializableTimestampAssigner<T> timeOf, OutputTag<T> lateTag) {
    Objects.requireNonNull(lateTag, "lateTag");
    // A tag is usually an anonymous class, which would drag the object around it into the job.
    OutputTag<T> plainTag = new OutputTag<>(lateTag.getId(), lateTag.getTypeInfo());
    return new BatchWatermarks<>(
        config, timeOf, plainTag, Strategies.EXACT, StrategySettings.defaults(), null, null);
  }

  /**
   * Returns a copy that uses the named strategy with its default settings.
   *
   * @throws IllegalArgumentException if the name is neither built in nor that of a {@link
   *     StrategyProvider} which the job's jar lists as a service
   */
  public BatchWatermarks<T> withStrategy(String name) {
    return withStrategy(name, StrategySettings.defaults());
  }

  /**
   * Returns a copy that uses the named strategy. A plug-in does not read the settings.
   *
   * @throws IllegalArgumentException if the name is neither built in nor that of a {@link
   *     StrategyProvider} which the job's jar lists as a service
   */
  public BatchWatermarks<T> withStrategy(String name, StrategySettings settings) {
    // Refuses a wrong name here, not on the cluster.
    named(name, settings, Thread.currentThread().getContextClassLoader());
    return new BatchWatermarks<>(config, timeOf, lateTag, name, settings, null, input);
  }

  /**
   * Returns a copy that uses this provider's strategy. A {@link Serializable} provider travels with
   * the job as it is now, and any other as its class.
   *
   * @throws IllegalArgumentException if its name is unusable or built in, or if it is not
   *     serialisable and its constructor without parameters does not make one with equal fields
   */
  public BatchWatermarks<T> withStrategy(StrategyProvider provider) {
    return with(Plugin.of(provider).name(), ShippedProvider.of(provider));
  }

  /**
   * Returns a copy that uses the strategy of a provider which each subtask makes for itself.
   *
   * @throws IllegalArgumentException if the class has no public constructor without parameters, or
   *     the provider's name is unusable or built in
   */
  public BatchWatermarks<T> withStrategy(Class<? extends StrategyProvider> type) {
    ShippedProvider shipped = new ShippedProvider.AsClass(type);
    return with(shipped.unpack(type.getClassLoader()).name(), shipped);
  }

  private BatchWatermarks<T> with(String name, ShippedProvider shipped) {
    return new BatchWatermarks<>(config, timeOf, lateTag, name, settings, shipped, input);
  }

  /**
   * Returns a copy that ignores its input's watermarks, and takes all that a subtask gets for one
   * partition. If that is several splits, the records of one that lags by more than the bound are
   * late.
   */
  public BatchWatermarks<T> asOnePartition() {
    return with(BatchInput.ONE_PARTITION);
  }

  /**
   * Returns a copy that never passes its input's watermark, even if {@link #applyTo} cannot see
   * where that comes from, as with a legacy source or a table.
   */
  public BatchWatermarks<T> followingInput() {
    return with(BatchInput.WATERMARKED);
  }

  private BatchWatermarks<T> with(BatchInput chosen) {
    return new BatchWatermarks<>(config, timeOf, lateTag, strategyName, settings, provider, chosen);
  }

  /**
   * Returns the watermarks for the source of the batches: those of {@link
   * RecordWatermarks#periodic} with this config, over the records in each split's batches. Under an
   * adaptive strategy each split tunes its own bound.
   */
  public WatermarkStrategy<List<T>> forSource() {
    RecordWatermarks.Generators<T> ofRecords = RecordWatermarks.generators(this::splitBound, false);
    return new RecordWatermarks<>(
        config,
        (config, context, clock) ->
            new EachRecord<>(ofRecords.create(config, context, clock), timeOf));
  }

  private SplitBound splitBound(WatermarkManager manager) {
    return Strategies.adaptiveNames().contains(strategyName)
        ? new SplitBound.Adaptive(manager, strategyName, settings)
        : new SplitBound.Fixed(manager);
  }

  private record EachRecord<T>(WatermarkGenerator<T> records, TimestampAssigner<T> timeOf)
      implements WatermarkGenerator<List<T>> {
    @Override
    public void onEvent(List<T> batch, long batchTime, WatermarkOutput output) {
      for (T record : batch) {
        records.onEvent(record, timeOf.extractTimestamp(record, batchTime), output);
      }
    }

    @Override
    public void onPeriodicEmit(WatermarkOutput output) {
      records.onPeriodicEmit(output);
    }
  }

  /**
   * Adds the operator to a job, at the parallelism of its input so that partitions are not mixed.
   * Give the result a {@code uid} if the job is to be restored from savepoints.
   *
   * @return the records, each with its event time as its Flink timestamp if it has one
   * @throws IllegalArgumentException if the input has no watermarks, may mix splits, and neither
   *     {@link #asOnePartition} nor {@link #followingInput} was chosen
   */
  public SingleOutputStreamOperator<T> applyTo(DataStream<List<T>> batches) {
    if (input == null) {
      return with(BatchInput.of(batches)).applyTo(batches);
    }
    batches.getExecutionEnvironment().clean(timeOf);
    SingleOutputStreamOperator<T> records =
        batches.transform("Tidemark " + strategyName, lateTag.getTypeInfo(), operator());
    // Not "configured", so that a scheduler which picks parallelisms stays free to.
    records.getTransformation().setParallelism(batches.getParallelism(), false);
    // Chaining is left to Flink: it goes into the generated ids by which savepoints are restored.
    return records;
  }

  BatchOperator<T> operator() {
    return new BatchOperator<>(this);
  }

  boolean followsInput() {
    return input == BatchInput.WATERMARKED;
  }

  BatchStrategy createStrategy(WatermarkManager manager, ClassLoader userCode) {
    StrategyFactory factory =
        provider == null ? named(strategyName, settings, userCode) : provider.unpack(userCode);
    return factory.create(manager);
  }

  private static StrategyFactory named(
      String name, StrategySettings settings, ClassLoader userCode) {
    Objects.requireNonNull(settings, "settings");
    if (Strategies.names().contains(name) || Strategies.adaptiveNames().contains(name)) {
      return Strategies.factory(name, settings);
    }
    return Plugins.visibleTo(userCode).require(name);
  }
}
