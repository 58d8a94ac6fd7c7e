package io.tidemark.jmh.experiment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.tidemark.core.WatermarkConfig;
import io.tidemark.jmh.batch.Streams;
import io.tidemark.jmh.results.RunResult.Counterexample;
import io.tidemark.jmh.results.RunResult.Operations;
import io.tidemark.simulator.workload.EventStream;
import io.tidemark.strategies.Strategies;
import io.tidemark.strategies.StrategySettings;
import io.tidemark.strategies.plugin.Plugins;
import java.util.List;
import org.junit.jupiter.api.Test;

class ExperimentsTest {
  @Test
  void countsWhatTheRulesPredict() {
    List<Operations> counts =
        OperationCounts.of(List.of("per-record", "exact", "sampled"), Plugins.none());
    double advances = 1000 / 101.0;
    // For each record a store and a load to update, and a load to judge.
    Operations reference = counts.get(0);
    assertThat(reference.updates()).isEqualTo(1000);
    assertThat(reference.managerCalls()).isEqualTo(2000);
    assertThat(reference.advances()).isCloseTo(advances, within(1e-9));
    assertThat(reference.readModifyWrites()).isEqualTo(reference.advances());
    assertThat(reference.atomicOperations()).isCloseTo(3000 + advances, within(1e-9));
    assertThat(counts.get(1)).isEqualTo(new Operations("exact", 1, 1, 3, 4, 1));
    assertThat(counts.get(2)).isEqualTo(new Operations("sampled", 1, 1, 2, 4, 1));
  }

  @Test
  void twoOrderedRecordsAreEnoughToFoolBatchMax() {
    assertThat(Replays.smallestCounterexample(WatermarkConfig.defaults()))
        .contains(new Counterexample(60_000, 100, List.of(0L, 60_001L), List.of(), List.of(0)));
  }

  @Test
  void epochCatchesUpOnlyWhenABatchEndsItsEpoch() {
    // The third record is late from clock 2 on, but no batch comes between clock 9 and 40.
    EventStream stream =
        new EventStream(new long[] {0, 100, 50, 101, 102, 103}, new long[] {0, 1, 2, 9, 40, 90});
    WatermarkConfig config = Streams.config(0, 0);
    assertThat(Replays.detectionDelay(Strategies.factory("epoch"), stream, 1, config))
        .isEqualTo(38);
    assertThat(
            Replays.fidelity(
                    "made", 0, stream, 1, config, StrategySettings.defaults(), Plugins.none())
                .strategies())
        .filteredOn(subject -> subject.detectionDelayMaxMillis() > 0)
        .extracting(subject -> subject.name())
        .containsExactly("epoch");
  }
}
