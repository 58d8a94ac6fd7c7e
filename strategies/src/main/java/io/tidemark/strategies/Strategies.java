package io.tidemark.strategies;

import io.tidemark.core.BatchStrategy;
import io.tidemark.core.PerRecordStrategy;
import io.tidemark.core.StrategyFactory;
import io.tidemark.core.WatermarkManager;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;

/**
 * The registry of strategy names. Safe from any thread; each strategy that it creates belongs to
 * one thread at a time.
 *
 * <p>Use {@link #EXACT}. {@code batch-max}, {@code sampled}, {@code epoch} and {@code conditional}
 * are here to be studied, and each misjudges some records.
 */
public final class Strategies {
  /** The name of the reference, which every other strategy is compared with. */
  public static final String PER_RECORD = "per-record";

  /** The name of the fast strategy that gives the reference's answers. */
  public static final String EXACT = "exact";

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
    REGISTRY.put(EXACT, (manager, settings) -> new ExactStrategy(manager, settings.kernel()));
  }

  private Strategies() {}

  /** Returns every name, the reference first. */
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
    var constructor = REGISTRY.get(name);
    if (constructor == null) {
      throw new IllegalArgumentException(
          "unknown strategy '" + name + "'; choose from " + String.join(", ", names()));
    }
    return manager -> constructor.apply(Objects.requireNonNull(manager, "manager"), settings);
  }
}
