package io.tidemark.core;

/**
 * A named strategy from another jar, found by {@link java.util.ServiceLoader}. The jar lists the
 * class in {@code META-INF/services/io.tidemark.core.StrategyProvider}, and the class needs a
 * public constructor without parameters. Its methods may be called from any thread.
 */
public interface StrategyProvider extends StrategyFactory {
  /** Returns the strategy's name in options, tables and charts. */
  String name();

  @Override
  BatchStrategy create(WatermarkManager manager);

  /** Returns a new strategy with this value of its {@link #parameter}. */
  default BatchStrategy create(WatermarkManager manager, double value) {
    return create(manager);
  }

  /** Returns the setting that {@code tradeoff} varies. */
  default Parameter parameter() {
    return Parameter.MAX_LATENESS;
  }

  /**
   * Returns whether the strategy follows another rule than {@code per-record}. It is then held only
   * to the invariants, such as a watermark that never falls, and is scored by loss against delay.
   */
  default boolean isApproximate() {
    return false;
  }
}
