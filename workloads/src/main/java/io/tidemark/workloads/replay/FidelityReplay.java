package io.tidemark.workloads.replay;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.core.StrategyFactory;
import io.tidemark.core.WatermarkConfig;
import io.tidemark.strategies.Strategies;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Runs one stream through several strategies, each on a fresh manager, and compares their verdicts
 * with those of {@code per-record}. It holds one batch of each partition, however long the stream.
 *
 * <p>A batch's clock is the greatest arrival time in its partition so far, the batch included, or
 * without arrival times the greatest event time. A strategy's watermark is read from its manager.
 * An instance belongs to one thread and serves one stream.
 *
 * <pre>{@code
 * Fidelity found = new FidelityReplay(config, 1000, FidelityReplay.registry()).addAll(times).finish();
 * }</pre>
 */
public final class FidelityReplay {
  /** Hears of each record that the reference judges late, by its index in its batch. */
  interface LateListener {
    void late(int partition, int index, long time);
  }

  private final WatermarkConfig config;
  private final int batchSize;
  private final List<StrategyFactory> factories;
  private final List<StrategyTally> tallies;
  private final LateListener listener;
  private final List<Lane> lanes = new ArrayList<>();
  private final Lane.Scratch scratch = new Lane.Scratch();
  private boolean finished;

  /**
   * Starts a replay.
   *
   * @param strategies by name, in the order of the result; the reference need not be among them
   * @throws IllegalArgumentException if the batch size is below 1
   */
  public FidelityReplay(
      WatermarkConfig config, int batchSize, Map<String, StrategyFactory> strategies) {
    this(config, batchSize, strategies, (partition, index, time) -> {});
  }

  FidelityReplay(
      WatermarkConfig config,
      int batchSize,
      Map<String, StrategyFactory> strategies,
      LateListener listener) {
    if (batchSize < 1) {
      throw new IllegalArgumentException("the batch size must be at least 1: " + batchSize);
    }
    this.config = Objects.requireNonNull(config, "config");
    this.batchSize = batchSize;
    this.factories = List.copyOf(strategies.values());
    this.tallies = strategies.keySet().stream().map(StrategyTally::new).toList();
    this.listener = listener;
  }

  /** Returns a new, ordered, modifiable map of every registered strategy with default settings. */
  public static Map<String, StrategyFactory> registry() {
    Map<String, StrategyFactory> strategies = new LinkedHashMap<>();
    Strategies.names().forEach(name -> strategies.put(name, Strategies.factory(name)));
    return strategies;
  }

  /** Takes the next record. Either time may be {@code NO_TIME}. */
  public void add(long time, long arrival) {
    add(0, time, arrival);
  }

  /** Takes the next record of a partition. Partitions count from 0, and are batched apart. */
  public void add(int partition, long time, long arrival) {
    if (finished) {
      throw new IllegalStateException("the replay has finished");
    }
    while (partition >= lanes.size()) {
      lanes.add(new Lane(lanes.size(), config, batchSize, factories));
    }
    Lane lane = lanes.get(partition);
    if (lane.add(time, arrival)) {
      lane.judge(scratch, tallies, listener);
    }
  }

  /** Takes records that have no arrival times, and returns this replay. */
  public FidelityReplay addAll(long[] times) {
    for (long time : times) {
      add(time, NO_TIME);
    }
    return this;
  }

  /** Takes records with their arrival times, and returns this replay. */
  public FidelityReplay addAll(long[] times, long[] arrivals) {
    if (times.length != arrivals.length) {
      throw new IllegalArgumentException(
          times.length + " event times, but " + arrivals.length + " arrival times");
    }
    for (int i = 0; i < times.length; i++) {
      add(times[i], arrivals[i]);
    }
    return this;
  }

  /** Judges the partial batches that remain, and returns the figures of the whole stream. */
  public Fidelity finish() {
    finished = true;
    lanes.forEach(lane -> lane.judge(scratch, tallies, listener));
    return new Fidelity(
        lanes.stream().mapToLong(lane -> lane.records).sum(),
        lanes.stream().mapToLong(lane -> lane.untimed).sum(),
        lanes.stream().mapToLong(lane -> lane.future).sum(),
        lanes.stream().mapToLong(lane -> lane.outOfOrder).sum(),
        lanes.stream().mapToLong(lane -> lane.maxDisorder).max().orElse(0),
        tallies.stream().map(StrategyTally::figures).toList());
  }

  List<Lane> lanes() {
    return lanes;
  }
}
