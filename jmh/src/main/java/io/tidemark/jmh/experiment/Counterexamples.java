package io.tidemark.jmh.experiment;

import io.tidemark.core.BatchResult;
import io.tidemark.core.WatermarkConfig;
import io.tidemark.core.WatermarkManager;
import io.tidemark.jmh.results.RunResult.Counterexample;
import io.tidemark.strategies.Strategies;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Finds a batch that {@code batch-max} and {@code per-record} judge differently. */
public final class Counterexamples {
  private Counterexamples() {}

  /**
   * Searches for the smallest: first a single record, then two, by rising distance and in both
   * orders, up to twice the bound. Only distances matter, so the earlier time is 0.
   */
  public static Optional<Counterexample> smallest(WatermarkConfig config) {
    Optional<Counterexample> found = check(config.requireMillis("An experiment"), 0L);
    long reach = 2 * (config.maxLateness().toMillis() + config.minAdvance().toMillis() + 1);
    for (long distance = 0; found.isEmpty() && distance <= reach; distance++) {
      found = check(config, 0L, distance);
      if (found.isEmpty()) {
        found = check(config, distance, 0L);
      }
    }
    return found;
  }

  private static Optional<Counterexample> check(WatermarkConfig config, Long... batch) {
    List<Long> times = List.of(batch);
    List<Integer> reference = late(Strategies.PER_RECORD, config, times);
    List<Integer> batchMax = late("batch-max", config, times);
    return reference.equals(batchMax)
        ? Optional.empty()
        : Optional.of(
            new Counterexample(
                config.maxLateness().toMillis(),
                config.minAdvance().toMillis(),
                times,
                reference,
                batchMax));
  }

  private static List<Integer> late(String strategy, WatermarkConfig config, List<Long> times) {
    BatchResult result = new BatchResult();
    Strategies.create(strategy, new WatermarkManager(0, config))
        .process(times, Long::longValue, result);
    return IntStream.range(0, times.size()).filter(result::isLate).boxed().toList();
  }
}
