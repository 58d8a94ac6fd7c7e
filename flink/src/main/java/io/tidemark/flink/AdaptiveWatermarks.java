package io.tidemark.flink;

import io.tidemark.core.WatermarkConfig;
import io.tidemark.strategies.Strategies;
import io.tidemark.strategies.StrategySettings;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;

/**
 * {@link RecordWatermarks} with a bound that tunes itself: each split looks for the least bound
 * that keeps its late records within a share, up to the config's maxLateness. The strategies are
 * immutable, so safe from any thread.
 *
 * <p>Flink does not checkpoint a generator, so after a restart each split learns its bound anew. To
 * keep it, give {@code adaptive} to {@link BatchWatermarks}.
 */
public final class AdaptiveWatermarks {
  private AdaptiveWatermarks() {}

  /**
   * Returns a strategy that emits at Flink's {@code pipeline.auto-watermark-interval}.
   *
   * @param lateShare such as 0.01 for 1%
   * @throws IllegalArgumentException if the share is not above 0 and below 1
   */
  public static <T> WatermarkStrategy<T> periodic(WatermarkConfig config, double lateShare) {
    return create(config, lateShare, false);
  }

  /**
   * Returns a strategy that emits after each record that moves W.
   *
   * @param lateShare such as 0.01 for 1%
   * @throws IllegalArgumentException if the share is not above 0 and below 1
   */
  public static <T> WatermarkStrategy<T> immediate(WatermarkConfig config, double lateShare) {
    return create(config, lateShare, true);
  }

  private static <T> WatermarkStrategy<T> create(
      WatermarkConfig config, double lateShare, boolean immediate) {
    StrategySettings settings = StrategySettings.defaults().withLateShare(lateShare);
    SplitBound.Factory bounds =
        manager -> new SplitBound.Adaptive(manager, Strategies.ADAPTIVE, settings);
    return new RecordWatermarks<>(config, RecordWatermarks.generators(bounds, immediate));
  }
}
