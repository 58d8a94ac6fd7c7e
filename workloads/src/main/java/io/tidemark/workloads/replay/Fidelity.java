package io.tidemark.workloads.replay;

import java.util.List;

/**
 * What a {@link FidelityReplay} found. Immutable.
 *
 * @param records every record, untimed and future ones included
 * @param untimed records without an event time
 * @param future records that the future guard set aside; like untimed ones they have no disorder
 * @param outOfOrder records behind the greatest time before them in their partition
 * @param maxDisorderMillis the furthest that a record lay behind that time
 * @param strategies in the order in which they were given
 */
public record Fidelity(
    long records,
    long untimed,
    long future,
    long outOfOrder,
    long maxDisorderMillis,
    List<StrategyFidelity> strategies) {

  /** Copies the list. */
  public Fidelity {
    strategies = List.copyOf(strategies);
  }

  /**
   * Returns one strategy's figures.
   *
   * @throws IllegalArgumentException if it was not replayed
   */
  public StrategyFidelity strategy(String name) {
    return strategies.stream()
        .filter(strategy -> strategy.name().equals(name))
        .findFirst()
        .orElseThrow(() -> new IllegalArgumentException("'" + name + "' was not replayed"));
  }
}
