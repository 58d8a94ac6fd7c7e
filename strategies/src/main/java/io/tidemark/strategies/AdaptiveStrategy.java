package io.tidemark.strategies;

import io.tidemark.core.BatchStrategy;

/**
 * A strategy that chooses its own bound as the stream goes, up to the manager's maxLateness. Each
 * of {@link Strategies#adaptiveNames()} is one. An instance belongs to one thread at a time.
 */
public interface AdaptiveStrategy extends BatchStrategy {
  /**
   * Returns the bound that the next record will meet, in the config's time unit. W never falls, so
   * just after the bound has grown W is closer to the greatest time than this.
   */
  long currentBound();
}
