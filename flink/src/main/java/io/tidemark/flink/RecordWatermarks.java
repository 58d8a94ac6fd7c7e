package io.tidemark.flink;

import io.tidemark.core.WatermarkConfig;
import io.tidemark.core.WatermarkManager;
import io.tidemark.strategies.StrategySettings;
import java.time.Duration;
import org.apache.flink.api.common.eventtime.WatermarkGenerator;
import org.apache.flink.api.common.eventtime.WatermarkGeneratorSupplier;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.jspecify.annotations.Nullable;

/**
 * A Flink {@link WatermarkStrategy} that follows a {@link WatermarkConfig}: its bound, minAdvance,
 * idle timeout and future guard. The late policy does not apply, since a generator cannot drop a
 * record. Immutable, so safe from any thread.
 *
 * <p>A partition that returns from idleness ignores minAdvance until its W is the greatest of its
 * subtask, since only a rising watermark wakes a source with splits.
 *
 * <p>Flink's watermark is inclusive and W is not, so Flink is given W - 1, and nothing before there
 * is a W. Like Flink's own generators this one is not checkpointed.
 *
 * @param <T> the type of the records
 */
public final class RecordWatermarks<T> implements WatermarkStrategy<T> {
  private static final long serialVersionUID = 1;

  private final WatermarkConfig config;
  private final boolean immediate;

  /** Null for a fixed bound. */
  private final @Nullable StrategySettings adaptive;

  RecordWatermarks(WatermarkConfig config, boolean immediate, @Nullable StrategySettings adaptive) {
    this.config = FlinkTime.requireMillis(config);
    this.adaptive = adaptive;
    this.immediate = immediate;
  }

  /** Returns a strategy that emits at Flink's {@code pipeline.auto-watermark-interval}. */
  public static <T> WatermarkStrategy<T> periodic(WatermarkConfig config) {
    return new RecordWatermarks<>(config, false, null);
  }

  /**
   * Returns a strategy that emits after each record that moves W. Within one partition, which
   * records are late then depends on their order alone, not on the job's speed, unless the
   * partition goes idle.
   */
  public static <T> WatermarkStrategy<T> immediate(WatermarkConfig config) {
    return new RecordWatermarks<>(config, true, null);
  }

  /**
   * Returns a copy that idles after this timeout, or after the config's if that is shorter. Flink's
   * own wrapper would not tell the partition that it had been idle.
   */
  @Override
  public WatermarkStrategy<T> withIdleness(Duration idleTimeout) {
    if (idleTimeout.isNegative() || idleTimeout.isZero()) {
      throw new IllegalArgumentException("idleTimeout must be greater than zero: " + idleTimeout);
    }
    Duration millis = Duration.ofMillis(idleTimeout.toMillis());
    boolean shorter = config.idleTimeout().map(own -> millis.compareTo(own) < 0).orElse(true);
    return shorter
        ? new RecordWatermarks<>(config.withIdleTimeout(millis), immediate, adaptive)
        : this;
  }

  @Override
  public WatermarkGenerator<T> createWatermarkGenerator(
      WatermarkGeneratorSupplier.Context context) {
    Counts counts = Counts.in(context.getMetricGroup());
    WatermarkManager manager = new WatermarkManager(0, config.withoutMaxFutureSkew());
    SplitBound bound =
        adaptive == null
            ? new SplitBound.Fixed(manager)
            : new SplitBound.Adaptive(manager, adaptive);
    ManagerGenerator<T> partition =
        new ManagerGenerator<>(manager, bound, immediate, counts.late());
    WatermarkGenerator<T> generator =
        config.idleTimeout().isPresent()
            ? new SplitIdleness<>(partition, config.idleTimeout().get(), context)
            : partition;
    return new TimedRecordFilter<>(generator, config, System::currentTimeMillis, counts.future());
  }
}
