package io.tidemark.flink;

import io.tidemark.core.WatermarkConfig;
import io.tidemark.core.WatermarkManager;
import java.io.Serializable;
import java.time.Duration;
import java.util.function.LongSupplier;
import org.apache.flink.api.common.eventtime.SerializableTimestampAssigner;
import org.apache.flink.api.common.eventtime.TimestampAssigner;
import org.apache.flink.api.common.eventtime.TimestampAssignerSupplier;
import org.apache.flink.api.common.eventtime.Watermark;
import org.apache.flink.api.common.eventtime.WatermarkAlignmentParams;
import org.apache.flink.api.common.eventtime.WatermarkGenerator;
import org.apache.flink.api.common.eventtime.WatermarkGeneratorSupplier;
import org.apache.flink.api.common.eventtime.WatermarkOutput;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A Flink {@link WatermarkStrategy} that follows a {@link WatermarkConfig}: its bound, minAdvance,
 * idle timeout and future guard. The late policy does not apply, since a generator cannot drop a
 * record. Immutable, so safe from any thread.
 *
 * <p>Its idleness {@linkplain io.tidemark.core.partition.IdleDetector tells a backlog from
 * silence}, whether the timeout comes from the config or from {@link #withIdleness}.
 *
 * <p>Flink's watermark is inclusive and W is not, so Flink is given W - 1, and nothing before there
 * is a W. Like Flink's own generators this one is not checkpointed.
 *
 * @param <T> the type of the records
 */
public final class RecordWatermarks<T> implements WatermarkStrategy<T> {
  private static final long serialVersionUID = 2;
  private static final Logger LOG = LoggerFactory.getLogger(RecordWatermarks.class);

  /** Makes the generator of one split. */
  interface Generators<T> extends Serializable {
    WatermarkGenerator<T> create(
        WatermarkConfig config, WatermarkGeneratorSupplier.Context context, LongSupplier clock);
  }

  private final WatermarkConfig config;
  private final Generators<T> generators;

  // Holds the timestamp assigner and the alignment. Were Flink's wrappers for them around this
  // strategy, a later withIdleness would be Flink's own.
  private final WatermarkStrategy<T> rest;

  RecordWatermarks(WatermarkConfig config, Generators<T> generators) {
    this(config, generators, WatermarkStrategy.noWatermarks());
  }

  private RecordWatermarks(
      WatermarkConfig config, Generators<T> generators, WatermarkStrategy<T> rest) {
    this.config = FlinkTime.requireMillis(config);
    this.generators = generators;
    this.rest = rest;
  }

  /** Returns a strategy that emits at Flink's {@code pipeline.auto-watermark-interval}. */
  public static <T> WatermarkStrategy<T> periodic(WatermarkConfig config) {
    return new RecordWatermarks<>(config, generators(SplitBound.Fixed::new, false));
  }

  /**
   * Returns a strategy that emits after each record that moves W. Within one partition, which
   * records are late then depends on their order alone, not on the job's speed, unless the
   * partition goes idle.
   */
  public static <T> WatermarkStrategy<T> immediate(WatermarkConfig config) {
    return new RecordWatermarks<>(config, generators(SplitBound.Fixed::new, true));
  }

  static <T> Generators<T> generators(SplitBound.Factory bounds, boolean immediate) {
    return (config, context, clock) -> {
      WatermarkManager manager = new WatermarkManager(0, config.withoutMaxFutureSkew());
      return new SplitGenerator<>(
          SubtaskSplits.of(context.getMetricGroup(), config, clock, LOG::warn),
          manager,
          bounds.create(manager),
          immediate,
          context.getInputActivityClock());
    };
  }

  /** Returns a copy that idles after this timeout, or after the config's if that is shorter. */
  @Override
  public WatermarkStrategy<T> withIdleness(Duration idleTimeout) {
    if (idleTimeout.isNegative() || idleTimeout.isZero()) {
      throw new IllegalArgumentException("idleTimeout must be greater than zero: " + idleTimeout);
    }
    Duration millis = Duration.ofMillis(idleTimeout.toMillis());
    boolean shorter = config.idleTimeout().map(own -> millis.compareTo(own) < 0).orElse(true);
    return shorter
        ? new RecordWatermarks<>(config.withIdleTimeout(millis), generators, rest)
        : this;
  }

  @Override
  public WatermarkStrategy<T> withTimestampAssigner(TimestampAssignerSupplier<T> assigner) {
    return new RecordWatermarks<>(config, generators, rest.withTimestampAssigner(assigner));
  }

  @Override
  public WatermarkStrategy<T> withTimestampAssigner(SerializableTimestampAssigner<T> assigner) {
    return new RecordWatermarks<>(config, generators, rest.withTimestampAssigner(assigner));
  }

  @Override
  public WatermarkStrategy<T> withWatermarkAlignment(
      String group, Duration maxDrift, Duration updateInterval) {
    return new RecordWatermarks<>(
        config, generators, rest.withWatermarkAlignment(group, maxDrift, updateInterval));
  }

  WatermarkConfig config() {
    return config;
  }

  @Override
  public TimestampAssigner<T> createTimestampAssigner(TimestampAssignerSupplier.Context context) {
    return rest.createTimestampAssigner(context);
  }

  @Override
  public WatermarkAlignmentParams getAlignmentParameters() {
    return rest.getAlignmentParameters();
  }

  @Override
  public WatermarkGenerator<T> createWatermarkGenerator(
      WatermarkGeneratorSupplier.Context context) {
    return createWatermarkGenerator(context, System::currentTimeMillis);
  }

  WatermarkGenerator<T> createWatermarkGenerator(
      WatermarkGeneratorSupplier.Context context, LongSupplier clock) {
    WatermarkGenerator<T> generator = generators.create(config, context, clock);
    boolean aligned = getAlignmentParameters().isEnabled() && config.idleTimeout().isPresent();
    return aligned ? new Aligned<>(generator) : generator;
  }

  /**
   * Flink aligns no subtask that has no watermark, and an empty split leaves it without one for a
   * whole backlog. With the least watermark the other splits are paused, so the empty one can idle.
   */
  private static final class Aligned<T> implements WatermarkGenerator<T> {
    private final WatermarkGenerator<T> generator;
    private boolean started;

    Aligned(WatermarkGenerator<T> generator) {
      this.generator = generator;
    }

    @Override
    public void onEvent(T event, long time, WatermarkOutput output) {
      generator.onEvent(event, time, output);
    }

    @Override
    public void onPeriodicEmit(WatermarkOutput output) {
      if (!started) {
        started = true;
        output.emitWatermark(new Watermark(FlinkTime.NO_WATERMARK + 1));
      }
      generator.onPeriodicEmit(output);
    }
  }
}
