package io.tidemark.simulator.fidelity;

import java.util.List;

/**
 * What a {@link FidelityMeter} found. Immutable.
 *
 * @param untimed records without an event time
 * @param future records that the future guard set aside; like untimed ones they have no disorder
 * @param strategies in the order in which they were given
 * @param partitions by number
 * @param watermarks at each of the timeline's watermarks, each strategy's least over the partitions
 */
public record Fidelity(
    long untimed,
    long future,
    List<StrategyFidelity> strategies,
    List<Partition> partitions,
    List<List<Long>> watermarks) {

  /**
   * One partition under {@code per-record}.
   *
   * @param outOfOrder records behind the greatest time before them
   * @param maxDisorderMillis the furthest that a record lay behind that time
   */
  public record Partition(long records, long outOfOrder, long maxDisorderMillis, long late) {}

  /** Returns the number of records, untimed and future ones included. */
  public long records() {
    return partitions.stream().mapToLong(Partition::records).sum();
  }

  /** Returns the records that are out of order in their partition. */
  public long outOfOrder() {
    return partitions.stream().mapToLong(Partition::outOfOrder).sum();
  }

  /** Returns the greatest disorder in any partition. */
  public long maxDisorderMillis() {
    return partitions.stream().mapToLong(Partition::maxDisorderMillis).max().orElse(0);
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
