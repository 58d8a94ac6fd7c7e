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

  /**
   * Returns whether the strategy may give other answers than {@code per-record}. It is then held
   * only to the invariants, such as a watermark that never falls.
   */
  default boolean isApproximate() {
    return false;
  }
}
