package io.tidemark.strategies;

import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.MICROSECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.tidemark.core.WatermarkConfig;
import java.time.Duration;
import org.junit.jupiter.api.Test;

/** The late share, and a threshold finer than a millisecond. */
class LaterSettingsTest {
  private static final StrategySettings DEFAULTS = StrategySettings.defaults();

  @Test
  void theyLastThroughEveryOtherCopy() {
    StrategySettings settings =
        DEFAULTS
            .withLateShare(0.2)
            .withThreshold(1500, MICROSECONDS)
            .withSampleEvery(2)
            .withSamplesPerBatch(3)
            .withEpoch(Duration.ZERO)
            .withKernel(KernelChoice.SCALAR);
    assertThat(settings.lateShare()).isEqualTo(0.2);
    assertThat(settings.withLateShare(0.3).threshold()).isEqualTo(Duration.ofNanos(1_500_000));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> new Harness("conditional", WatermarkConfig.defaults(), settings))
        .withMessageContaining("threshold");
  }

  @Test
  void aValueOutOfRangeIsRefusedByName() {
    for (double share : new double[] {0, 1, -0.1, Double.NaN}) {
      assertThatIllegalArgumentException()
          .isThrownBy(() -> DEFAULTS.withLateShare(share))
          .withMessageContaining("lateShare");
    }
    for (long days : new long[] {-1, Long.MAX_VALUE, Long.MAX_VALUE / 100_000}) {
      assertThatIllegalArgumentException()
          .isThrownBy(() -> DEFAULTS.withThreshold(days, DAYS))
          .withMessageContaining("threshold");
    }
  }
}
