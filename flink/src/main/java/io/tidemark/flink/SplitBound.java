package io.tidemark.flink;

import io.tidemark.core.BatchResult;
import io.tidemark.core.WatermarkManager;
import io.tidemark.strategies.AdaptiveStrategy;
import io.tidemark.strategies.Strategies;
import io.tidemark.strategies.StrategySettings;
import java.io.Serializable;

/** How far one split's W stays behind its records. */
interface SplitBound {
  /** Gives the manager a timed record, and returns whether W moved. */
  boolean update(long time);

  /** Returns the bound as it is now. */
  long millis();

  /** Travels with the job. */
  interface Factory extends Serializable {
    SplitBound create(WatermarkManager manager);
  }

  /** The config's maxLateness. */
  record Fixed(WatermarkManager manager) implements SplitBound {
    @Override
    public boolean update(long time) {
      return manager.update(time);
    }

    @Override
    public long millis() {
      return manager.config().maxLatenessUnits();
    }
  }

  /** The bound of an adaptive strategy, which gets one record a batch. */
  final class Adaptive implements SplitBound {
    private final AdaptiveStrategy strategy;
    private final BatchResult result = new BatchResult();
    private final long[] batch = new long[1];

    Adaptive(WatermarkManager manager, String name, StrategySettings settings) {
      strategy = Strategies.createAdaptive(name, manager, settings);
    }

    @Override
    public boolean update(long time) {
      batch[0] = time;
      strategy.process(batch, 0, 1, result);
      return result.advances() > 0;
    }

    @Override
    public long millis() {
      return strategy.currentBound();
    }
  }
}
