package io.tidemark.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

class WatermarkConfigTest {
  private static final WatermarkConfig DEFAULTS = WatermarkConfig.defaults();
  private static final Map<String, Function<Duration, WatermarkConfig>> SETTERS =
      Map.of(
          "maxLateness", DEFAULTS::withMaxLateness,
          "minAdvance", DEFAULTS::withMinAdvance,
          "idleTimeout", DEFAULTS::withIdleTimeout,
          "maxFutureSkew", DEFAULTS::withMaxFutureSkew);

  @Test
  void hasTheDocumentedDefaults() {
    assertThat(DEFAULTS)
        .hasToString(
            "WatermarkConfig[maxLateness=PT1M, minAdvance=PT0.1S, latePolicy=PROCESS_WITH_WARNING,"
                + " idleTimeout=off, maxFutureSkew=PT1H]");
  }

  @Test
  void refusesABadDurationNamingTheField() {
    List<Duration> bad =
        List.of(
            Duration.ofMillis(-1), Duration.ofNanos(1_000_001), Duration.ofSeconds(Long.MAX_VALUE));
    SETTERS.forEach(
        (field, setter) ->
            bad.forEach(
                value ->
                    assertThatIllegalArgumentException()
                        .isThrownBy(() -> setter.apply(value).toString())
                        .withMessageStartingWith(field)));
  }

  @Test
  void zeroIsNotOff() {
    WatermarkConfig idling = DEFAULTS.withIdleTimeout(Duration.ZERO);
    assertThat(idling.idleTimeout()).contains(Duration.ZERO);
    assertThat(idling.withoutIdleTimeout()).isEqualTo(DEFAULTS).hasSameHashCodeAs(DEFAULTS);
    WatermarkConfig guarded = DEFAULTS.withMaxFutureSkew(Duration.ZERO);
    assertThat(guarded.maxFutureSkew()).contains(Duration.ZERO);
    assertThat(guarded.withoutMaxFutureSkew().maxFutureSkew()).isEmpty();
  }

  @Test
  void everyFieldCountsForEquality() {
    for (var setter : SETTERS.values()) {
      assertThat(setter.apply(Duration.ofMillis(7)))
          .isNotEqualTo(DEFAULTS)
          .doesNotHaveSameHashCodeAs(DEFAULTS);
    }
    assertThat(DEFAULTS.withLatePolicy(LatePolicy.DROP)).isNotEqualTo(DEFAULTS).isNotEqualTo("");
  }
}
