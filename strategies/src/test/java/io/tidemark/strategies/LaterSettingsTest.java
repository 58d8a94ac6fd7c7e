package io.tidemark.strategies;

import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.MICROSECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.tidemark.core.WatermarkConfig;
import java.io.ObjectInputStream;
import java.time.Duration;
import org.junit.jupiter.api.Test;

/** The settings that release 0.1.0 did not have. */
class LaterSettingsTest {
  private static final StrategySettings DEFAULTS = StrategySettings.defaults();

  @Test
  void whatTheReleaseSerialisedGetsTheirDefaults() throws Exception {
    try (var in =
        new ObjectInputStream(getClass().getResourceAsStream("/release-0.1.0/settings.ser"))) {
      StrategySettings old = (StrategySettings) in.readObject();
      assertThat(old.lateShare()).isEqualTo(0.01);
      assertThat(old.threshold()).isEqualTo(Duration.ofMillis(7));
    }
  }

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
