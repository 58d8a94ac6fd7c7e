package io.tidemark.strategies.policy;

import io.tidemark.core.BatchStrategy;
import io.tidemark.core.StrategyProvider;
import io.tidemark.core.WatermarkConfig;
import io.tidemark.core.WatermarkManager;

/** A plug-in that is a {@link Policy}. Its methods may be called from any thread. */
public interface PolicyProvider extends StrategyProvider {
  /** Returns a new policy for one partition, with this value of its {@link #parameter}. */
  Policy policy(WatermarkConfig config, double value);

  @Override
  default BatchStrategy create(WatermarkManager manager) {
    return create(manager, parameter().usual(manager.config()));
  }

  @Override
  default BatchStrategy create(WatermarkManager manager, double value) {
    return new PolicyStrategy<>(name(), manager, () -> policy(manager.config(), value));
  }

  @Override
  default boolean isApproximate() {
    return true;
  }
}
