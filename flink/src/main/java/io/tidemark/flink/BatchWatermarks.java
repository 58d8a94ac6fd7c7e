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
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.util.OutputTag;
import org.jspecify.annotations.Nullable;

/**
 * Turns a stream of batches into a stream of timestamped records and watermarks, judging each batch
 * with a Tidemark strategy. Each subtask is one partition, and checkpoints its W and its strategy's
 * state. Immutable, so safe from any thread.
 *
 * <p>Every late record goes to the side output. Under {@link io.tidemark.core.LatePolicy#DROP} it
 * goes only there; under the other policies it also stays in the main output. A batch's watermark,
 * W - 1, follows its records. Upstream watermarks are swallowed, but for the end of input.
 *
 * <p>In BATCH execution mode, as everywhere in Flink, no record is late and the only watermark is
 * the last.
 *
 * @param <T> the type of the records
 */
public final class BatchWatermarks<T> implements Serializable {
  private static final long serialVersionUID = 1;

  private final WatermarkConfig config;
  private final SerializableTimestampAssigner<T> timeOf;
  private final OutputTag<T> lateTag;
  private final String strategyName;
  private final StrategySettings settings;
  // Null for a strategy that is found by its name, and so in what release 0.1.0 serialised.
  private final @Nullable ShippedProvider provider;

  private BatchWatermarks(
      WatermarkConfig config,
      SerializableTimestampAssigner<T> timeOf,
      OutputTag<T> lateTag,
      String strategyName,
      StrategySettings settings,
      @Nullable ShippedProvider provider) {
    this.config = FlinkTime.requireMillis(config);
    this.timeOf = Objects.requireNonNull(timeOf, "timeOf");
    this.lateTag = lateTag;
    this.strategyName = strategyName;
    this.settings = settings;
    this.provider = provider;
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
        config, timeOf, plainTag, Strategies.EXACT, StrategySettings.defaults(), null);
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
    return new BatchWatermarks<>(config, timeOf, lateTag, name, settings, null);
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
    return new BatchWatermarks<>(config, timeOf, lateTag, name, settings, shipped);
  }

  /**
   * Adds the operator to a job, at the parallelism of its input so that partitions are not mixed.
   * Give the result a {@code uid} if the job is to be restored from savepoints.
   *
   * @return the records, each with its event time as its Flink timestamp if it has one
   */
  public SingleOutputStreamOperator<T> applyTo(DataStream<List<T>> batches) {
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

  WatermarkConfig config() {
    return config;
  }

  SerializableTimestampAssigner<T> timeOf() {
    return timeOf;
  }

  OutputTag<T> lateTag() {
    return lateTag;
  }

  String strategyName() {
    return strategyName;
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
