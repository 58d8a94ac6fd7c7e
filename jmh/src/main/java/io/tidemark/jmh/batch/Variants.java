package io.tidemark.jmh.batch;

import io.tidemark.jmh.results.Defaults;
import io.tidemark.strategies.StrategySettings;
import java.time.Duration;

/** The settings of {@code sampled}, {@code epoch} and {@code conditional}. Immutable. */
public record Variants(int sampleEvery, long epochMillis, long thresholdMillis) {
  /** The library's. */
  public static final Variants USUAL =
      new Variants(
          Integer.parseInt(Defaults.SAMPLE_EVERY),
          Long.parseLong(Defaults.EPOCH),
          Long.parseLong(Defaults.THRESHOLD));

  /** Returns them for the strategies, or throws {@link IllegalArgumentException}. */
  public StrategySettings settings() {
    return StrategySettings.defaults()
        .withSampleEvery(sampleEvery)
        .withEpoch(Duration.ofMillis(epochMillis))
        .withThreshold(Duration.ofMillis(thresholdMillis));
  }
}
