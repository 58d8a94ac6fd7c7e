package io.tidemark.simulator.freshness;

import static io.tidemark.core.EventTime.NO_TIME;
import static org.assertj.core.api.Assertions.assertThat;

import io.tidemark.core.PerRecordStrategy;
import io.tidemark.core.StrategyFactory;
import io.tidemark.core.WatermarkConfig;
import io.tidemark.core.block.Records;
import io.tidemark.core.block.SpillFile;
import io.tidemark.simulator.Simulation;
import io.tidemark.simulator.engine.Job;
import io.tidemark.simulator.freshness.Freshness.Point;
import io.tidemark.simulator.loss.Bound;
import io.tidemark.simulator.workload.EventStream;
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
  void takesTheLagAfterEachTimedRecordWithinItsPartition() {
    StrategyFactory silent = manager -> (times, offset, length, result) -> result.begin(length);
    Map<String, StrategyFactory> others = Map.of("fixed", PerRecordStrategy::new, "silent", silent);
    try (SpillFile file = new SpillFile()) {
      FreshnessMeter meter = new FreshnessMeter(CONFIG, new BigDecimal("0.25"), others, file);
      long[][] records = {{0, 100}, {1, 9000}, {0, 70}, {0, NO_TIME}, {0, 200}, {0, 120}};
      Records trace =
          Records.of(
              records.length,
              2,
              (block, i) -> block.add((int) records[i][0], records[i][1], NO_TIME, 0, i, i));
      Simulation.run(trace, Job.reference(CONFIG, 1), meter);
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
  void aStreamWithoutTimesHasNoCurve() {
    EventStream untimed = new EventStream(new long[] {NO_TIME}, new long[] {1});
    Freshness found = FreshnessMeter.measure(untimed, CONFIG, new BigDecimal("0.01"), Map.of());
    assertThat(found.curve()).isEmpty();
    assertThat(found.adaptive()).isEqualTo(new Point("adaptive", 0, 0, 0));
  }
}
