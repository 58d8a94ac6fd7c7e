package io.tidemark.simulator.tradeoff;

import io.tidemark.core.BatchStrategy;
import io.tidemark.core.EventTime;
import io.tidemark.core.Parameter;
import io.tidemark.core.PerRecordStrategy;
import io.tidemark.core.StrategyProvider;
import io.tidemark.core.WatermarkConfig;
import io.tidemark.core.WatermarkManager;
import io.tidemark.strategies.Strategies;
import io.tidemark.strategies.StrategySettings;
import io.tidemark.strategies.policy.Observation;
import io.tidemark.strategies.policy.Policy;
import io.tidemark.strategies.policy.PolicyProvider;
import io.tidemark.strategies.policy.PolicyStrategy;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/**
 * The policies that a new one is compared with. docs/tradeoff.md cites each. Safe from any thread.
 */
public final class Baselines {
  /** The yardstick: {@code per-record} with a constant bound. */
  public static final StrategyProvider FIXED =
      new ByRecords(
          "fixed", Parameter.MAX_LATENESS, (manager, bound) -> new PerRecordStrategy(manager));

  /** The library's {@link Strategies#adaptiveNames() adaptive strategies}. */
  static final List<StrategyProvider> ADAPTIVE =
      List.of(
          aimingAtAShare(Strategies.ADAPTIVE),
          new ByRecords(
              "k-slack", Parameter.NONE, (manager, none) -> Strategies.create("k-slack", manager)),
          aimingAtAShare("sliding-quantile"));

  private static final StrategyProvider ADWIN =
      new ByRecords(
          "adwin",
          Parameter.LATE_SHARE,
          (manager, share) -> new PolicyStrategy<>("adwin", manager, () -> new AdwinPolicy(share)));

  private Baselines() {}

  /** Returns all six, {@link #FIXED} first. */
  public static List<StrategyProvider> all() {
    return Stream.of(List.of(FIXED), ADAPTIVE, List.of(ADWIN, new ClockLag()))
        .flatMap(List::stream)
        .toList();
  }

  /** Returns them and then the others. One of those takes the place of a baseline of its name. */
  public static List<StrategyProvider> and(List<? extends StrategyProvider> others) {
    Map<String, StrategyProvider> byName = new LinkedHashMap<>();
    Stream.concat(all().stream(), others.stream()).forEach(each -> byName.put(each.name(), each));
    return List.copyOf(byName.values());
  }

  static boolean aimsAtAShare(String name) {
    return all().stream()
        .anyMatch(
            each -> each.name().equals(name) && each.parameter().equals(Parameter.LATE_SHARE));
  }

  static boolean ignoresTicks(StrategyProvider provider) {
    return provider instanceof ByRecords;
  }

  private static StrategyProvider aimingAtAShare(String name) {
    StrategySettings usual = StrategySettings.defaults();
    return new ByRecords(
        name,
        Parameter.LATE_SHARE,
        (manager, share) -> Strategies.createAdaptive(name, manager, usual.withLateShare(share)));
  }

  private record ByRecords(
      String name,
      Parameter parameter,
      BiFunction<WatermarkManager, Double, BatchStrategy> strategies)
      implements StrategyProvider {
    @Override
    public BatchStrategy create(WatermarkManager manager) {
      return create(manager, parameter.usual(manager.config()));
    }

    @Override
    public BatchStrategy create(WatermarkManager manager, double value) {
      return strategies.apply(manager, value);
    }
  }

  /** The clock minus maxLateness, whatever the records say. */
  private static final class ClockLag implements PolicyProvider {
    @Override
    public String name() {
      return "clock-lag";
    }

    @Override
    public Policy policy(WatermarkConfig config, double value) {
      return new Policy() {
        @Override
        public long onRecord(Observation record) {
          return onTick(record.clock());
        }

        @Override
        public long onTick(long clock) {
          return EventTime.minus(clock, config.maxLatenessUnits());
        }
      };
    }
  }
}
