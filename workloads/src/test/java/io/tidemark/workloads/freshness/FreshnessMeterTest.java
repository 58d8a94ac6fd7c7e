package io.tidemark.workloads.freshness;

import static io.tidemark.core.EventTime.NO_TIME;
import static org.assertj.core.api.Assertions.assertThat;

import io.tidemark.core.PerRecordStrategy;
import io.tidemark.core.StrategyFactory;
import io.tidemark.core.WatermarkConfig;
import io.tidemark.workloads.advise.Advice.Bound;
import io.tidemark.workloads.freshness.Freshness.Point;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;

class FreshnessMeterTest {
  private static final WatermarkConfig CONFIG =
      WatermarkConfig.defaults()
          .withMinAdvance(Duration.ZERO)
          .withMaxLateness(Duration.ofMillis(50));

  @Test
  void takesTheLagAfterEachTimedRecordWithinItsPartition() throws IOException {
    StrategyFactory silent = manager -> (times, offset, length, result) -> result.begin(length);
    Map<String, StrategyFactory> others = Map.of("fixed", PerRecordStrategy::new, "silent", silent);
    try (FreshnessMeter meter = new FreshnessMeter(CONFIG, new BigDecimal("0.25"), others)) {
      long[][] records = {{0, 100}, {1, 9000}, {0, 70}, {0, NO_TIME}, {0, 200}, {0, 120}};
      for (long[] record : records) {
        meter.add((int) record[0], record[1], NO_TIME);
      }
      Freshness found = meter.finish();

      assertThat(found.timedRecords()).isEqualTo(5);
      assertThat(found.bestFixed()).isEqualTo(new Bound(30, 1));
      assertThat(found.beyondCap()).isEqualTo(1);
      assertThat(found.recordsAtCap()).isEqualTo(5);
      assertThat(found.points())
          .contains(
              new Point("k-slack", 2, (0 + 0 + 0 + 30 + 30) / 5.0, 0),
              new Point("fixed", 1, 50, 30),
              new Point("silent", 0, (50 + 50 + 50 + 150 + 150) / 5.0, 80));
    }
  }

  @Test
  void aStreamWithoutTimesHasNoCurve() throws IOException {
    try (FreshnessMeter meter = new FreshnessMeter(CONFIG, new BigDecimal("0.01"), Map.of())) {
      meter.add(0, NO_TIME, 1);
      Freshness found = meter.finish();
      assertThat(found.curve()).isEmpty();
      assertThat(found.adaptive()).isEqualTo(new Point("adaptive", 0, 0, 0));
    }
  }
}
