package io.tidemark.strategies;

import io.tidemark.core.BatchStrategy;
import io.tidemark.core.PerRecordStrategy;
import io.tidemark.core.StrategyFactory;
import io.tidemark.core.WatermarkConfig;
import io.tidemark.core.WatermarkManager;
import io.tidemark.strategies.adaptive.AdaptivePolicy;
import io.tidemark.strategies.adaptive.KSlackPolicy;
import io.tidemark.strategies.adaptive.SlidingQuantilePolicy;
import io.tidemark.strategies.exact.ExactStrategy;
import io.tidemark.strategies.policy.BoundPolicy;
import io.tidemark.strategies.policy.PolicyStrategy;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Supplier;

/**
 * The registry of strategy names. Safe from any thread; each strategy that it creates belongs to
 * one thread at a time.
 *
 * <p>Use {@link #EXACT}. {@code batch-max}, {@code sampled}, {@code epoch} and {@code conditional}
 * are here to be studied, and each misjudges some records. To give a late share in place of a
 * bound, use {@link #ADAPTIVE}.
 */
public final class Strategies {
  /** The name of the reference, which every other strategy is compared with. */
  public static final String PER_RECORD = "per-record";

  /** The name of the fast strategy that gives the reference's answers. */
  public static final String EXACT = "exact";

  /** The name of the strategy that tunes its bound to {@link StrategySettings#withLateShare}. */
  public static final String ADAPTIVE = "adaptive";

  private static final Map<String, BiFunction<WatermarkConfig, StrategySettings, BoundPolicy>>
      POLICIES = new LinkedHashMap<>();

  private static final Map<String, BiFunction<WatermarkManager, StrategySettings, BatchStrategy>>
      REGISTRY = new LinkedHashMap<>();

  // A line here puts a strategy in the contract tests, the benchmarks, the replay and the charts.
  static {
    REGISTRY.put(PER_RECORD, (manager, settings) -> new PerRecordStrategy(manager));
    REGISTRY.put(
        "batch-max", (manager, settings) -> new BatchMaxStrategy(manager, settings.kernel()));
    REGISTRY.put("sampled", SampledStrategy::new);
    REGISTRY.put("epoch", EpochStrategy::new);
    REGISTRY.put("conditional", ConditionalStrategy::new);
    REGISTRY.put(
        EXACT,
        (manager, settings) ->
            new ExactStrategy(manager, settings.choosesKernel() ? settings.kernel() : null));
  }

  static {
    POLICIES.put(ADAPTIVE, (config, settings) -> new AdaptivePolicy(config, settings.lateShare()));
    POLICIES.put("k-slack", (config, settings) -> new KSlackPolicy(config));
    POLICIES.put(
        "sliding-quantile",
        (config, settings) -> new SlidingQuantilePolicy(config, settings.lateShare()));
  }

  private Strategies() {}

  /**
   * Returns the names of the strategies that choose their own bound, {@link #ADAPTIVE} first. They
   * are created like the others, but are not meant to give the reference's answers.
   */
  public static List<String> adaptiveNames() {
    return List.copyOf(POLICIES.keySet());
  }

  /** Returns the name of every strategy whose bound is maxLateness, the reference first. */
  public static List<String> names() {
    return List.copyOf(REGISTRY.keySet());
  }

  /**
   * Returns a new strategy with default settings.
   *
   * @throws IllegalArgumentException if the name is unknown
   */
  public static BatchStrategy create(String name, WatermarkManager manager) {
    return factory(name).create(manager);
  }

  /**
   * Returns a factory of the named strategy with default settings.
   *
   * @throws IllegalArgumentException if the name is unknown
   */
  public static StrategyFactory factory(String name) {
    return factory(name, StrategySettings.defaults());
  }

  /**
   * Returns a factory of the named strategy.
   *
   * @throws IllegalArgumentException if the name is unknown
   */
  public static StrategyFactory factory(String name, StrategySettings settings) {
    Objects.requireNonNull(settings, "settings");
    if (POLICIES.containsKey(name)) {
      return manager -> createAdaptive(name, manager, settings);
    }
    var constructor = REGISTRY.get(name);
    if (constructor == null) {
      throw new IllegalArgumentException(
          "unknown strategy '"
              + name
              + "'; choose from "
              + String.join(", ", names())
              + ", "
              + String.join(", ", adaptiveNames()));
    }
    return manager -> constructor.apply(Objects.requireNonNull(manager, "manager"), settings);
  }

  /**
   * Returns a new strategy that chooses its own bound, and can tell it.
   *
   * @throws IllegalArgumentException if the name is not one of {@link #adaptiveNames()}
   */
  public static AdaptiveStrategy createAdaptive(
      String name, WatermarkManager manager, StrategySettings settings) {
    Objects.requireNonNull(manager, "manager");
    Objects.requireNonNull(settings, "settings");
    var policy = POLICIES.get(name);
    if (policy == null) {
      throw new IllegalArgumentException(
          "'"
              + name
              + "' is no adaptive strategy; choose from "
              + String.join(", ", adaptiveNames()));
    }
    return new Adaptive(name, manager, () -> policy.apply(manager.config(), settings));
  }

  private static final class Adaptive extends PolicyStrategy<BoundPolicy>
      implements AdaptiveStrategy {
    Adaptive(String name, WatermarkManager manager, Supplier<BoundPolicy> policies) {
      super(name, manager, policies);
    }

    @Override
    public long currentBound() {
      return policy().bound();
    }
  }
}
