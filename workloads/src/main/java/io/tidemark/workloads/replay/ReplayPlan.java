package io.tidemark.workloads.replay;

import io.tidemark.core.StrategyFactory;
import io.tidemark.core.WatermarkConfig;
import io.tidemark.workloads.engine.EngineSettings;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What a {@link Simulation} is to run. Immutable. */
public final class ReplayPlan {
  final WatermarkConfig config;
  final int batchSize;
  final List<EngineSettings> engines;
  final RecordOrder order;
  final boolean partitioned;
  final Map<String, StrategyFactory> strategies;

  private ReplayPlan(
      WatermarkConfig config,
      int batchSize,
      List<EngineSettings> engines,
      RecordOrder order,
      boolean partitioned,
      Map<String, StrategyFactory> strategies) {
    this.config = config;
    this.batchSize = batchSize;
    this.engines = List.copyOf(engines);
    this.order = order;
    this.partitioned = partitioned;
    this.strategies = strategies;
  }

  /**
   * Returns a plan for the strategies alone, in file order.
   *
   * @param config its bound holds for the strategies and every engine, and its minAdvance and
   *     future guard for the strategies and Tidemark. Idleness is set for each engine instead
   * @param batchSize for the strategies, and for the clock of the future guard
   */
  public static ReplayPlan of(WatermarkConfig config, int batchSize) {
    return new ReplayPlan(
        config, batchSize, List.of(), RecordOrder.FILE, true, FidelityReplay.registry());
  }

  /** Returns a copy that also predicts these jobs. */
  public ReplayPlan withEngines(List<EngineSettings> jobs) {
    return new ReplayPlan(config, batchSize, jobs, order, partitioned, strategies);
  }

  /**
   * Returns a copy that also replays these strategies, by name, after those that it has.
   *
   * @throws IllegalArgumentException if a name is taken
   */
  public ReplayPlan withStrategies(Map<String, ? extends StrategyFactory> more) {
    Map<String, StrategyFactory> all = new LinkedHashMap<>(strategies);
    more.forEach(
        (name, factory) -> {
          if (all.put(name, factory) != null) {
            throw new IllegalArgumentException("the plan already has a strategy '" + name + "'");
          }
        });
    return new ReplayPlan(config, batchSize, engines, order, partitioned, all);
  }

  /** Returns a copy that takes the records in this order. */
  public ReplayPlan withOrder(RecordOrder newOrder) {
    return new ReplayPlan(config, batchSize, engines, newOrder, partitioned, strategies);
  }

  /** Returns a copy that takes only partition 0, which spares one engine the temporary file. */
  public ReplayPlan withOnePartition() {
    return new ReplayPlan(config, batchSize, engines, order, false, strategies);
  }
}
