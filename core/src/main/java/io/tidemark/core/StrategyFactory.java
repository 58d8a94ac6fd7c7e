package io.tidemark.core;

/** Makes strategies, such as {@code PerRecordStrategy::new}. May be called from any thread. */
@FunctionalInterface
public interface StrategyFactory {
  /** Returns a new strategy that works on {@code manager}. */
  BatchStrategy create(WatermarkManager manager);
}
