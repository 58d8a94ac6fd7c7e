package io.tidemark.jmh.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.tidemark.jmh.batch.Streams;
import io.tidemark.jmh.batch.Variants;
import io.tidemark.jmh.results.StreamFidelity;
import io.tidemark.jmh.subject.Subjects;
import io.tidemark.simulator.fidelity.FidelityMeter;
import io.tidemark.simulator.workload.EventStream;
import io.tidemark.strategies.plugin.Plugins;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class CellPlanTest {
  @Test
  void quickSweepsSizeAtOneRateAndRateAtOneSize() {
    List<PlannedCell> cells = CellPlan.of(request(Profile.QUICK, List.of(), List.of(), List.of()));
    assertThat(cells).hasSize(6 * Subjects.names().size() + 16 + 3).doesNotHaveDuplicates();
    assertThat(points(CellPlan.of(request(Profile.QUICK, List.of("exact"), List.of(), List.of()))))
        .startsWith("10@0.01", "100@0.01", "1000@0.01", "10000@0.01", "1000@0", "1000@0.1");
  }

  @Test
  void streamsLikeRecordingsAreMeasuredAtTheirTightBoundToo() {
    assertThat(settings(Profile.QUICK)).contains("senders 60000 100", "senders 300 100");
    assertThat(settings(Profile.FULL))
        .contains("senders 300 0", "sensor 60000 100", "sensor 0 100", "sensor 0 0")
        .contains("even 60000 100", "even 0 100", "even 0 0");
  }

  private static List<String> settings(Profile profile) {
    return CellPlan.of(request(profile, List.of("jet"), List.of(), List.of())).stream()
        .map(
            cell ->
                String.join(
                    " ",
                    cell.param("workload", ""),
                    cell.param("maxLateness", ""),
                    cell.param("minAdvance", "")))
        .toList();
  }

  @Test
  void anAdaptiveStrategyIsInTheDefaultCellAndEverywhereWhenAskedFor() {
    assertThat(CellPlan.of(request(Profile.SMOKE, List.of(), List.of(), List.of())))
        .extracting(cell -> cell.param("strategy", ""))
        .containsOnlyOnce("adaptive", "k-slack", "sliding-quantile");
    assertThat(
            points(CellPlan.of(request(Profile.QUICK, List.of("k-slack"), List.of(), List.of()))))
        .isEqualTo(
            points(CellPlan.of(request(Profile.QUICK, List.of("exact"), List.of(), List.of()))));
  }

  @Test
  void fullRunsEveryBenchmark() {
    assertThat(
            CellPlan.of(request(Profile.FULL, List.of(), List.of(), List.of())).stream()
                .map(PlannedCell::benchmark)
                .distinct())
        .containsExactly(
            "BatchCostBenchmark",
            "ContentionBenchmark",
            "PassesBenchmark",
            "MergeBenchmark",
            "PipelineBenchmark");
  }

  @Test
  void chosenSizesAndRatesAreCrossed() {
    assertThat(
            points(
                CellPlan.of(
                    request(Profile.FULL, List.of("jet"), List.of(7, 64), List.of(0.0, 1e-4)))))
        .containsExactly("7@0", "7@0.0001", "64@0", "64@0.0001");
  }

  @Test
  void aRecordingReplacesEveryGeneratedStream() {
    Recording recording =
        new Recording(RecordingTest.TRACE, new EventStream(new long[1], new long[1]), 250, 100);
    assertThat(
            CellPlan.of(
                new BenchRequest(
                    Profile.FULL,
                    List.of(),
                    List.of(),
                    List.of(),
                    List.of(),
                    1,
                    Variants.USUAL,
                    5,
                    false,
                    false,
                    recording,
                    null,
                    Plugins.none(),
                    "",
                    "")))
        .isNotEmpty()
        .allSatisfy(
            cell ->
                assertThat(cell.params())
                    .containsEntry("workload", "trace")
                    .containsEntry("maxLateness", "250"));
  }

  @Test
  void theWorkloadsTheSeedAndTheVariantsReachTheCellsAndTheReplays() {
    BenchRequest request =
        new BenchRequest(
            Profile.SMOKE,
            List.of("sampled"),
            List.of(),
            List.of(),
            List.of("jitter", "congestion"),
            7,
            new Variants(1, 10, 50),
            1,
            false,
            false,
            null,
            null,
            Plugins.none(),
            "",
            "");
    List<PlannedCell> cells = CellPlan.of(request);
    assertThat(cells)
        .map(cell -> cell.param("workload", ""))
        .containsExactly("jitter", "congestion");
    assertThat(cells.get(0).params())
        .containsEntry("seed", "7")
        .containsEntry("sampleEvery", "1")
        .doesNotContainKey("epoch");

    StreamFidelity first = BenchRun.replay(request, cells).get(0);
    EventStream seeded = Streams.generated("jitter", 1, 0.01, Streams.config(), 7);
    assertThat(first.outOfOrder())
        .isEqualTo(
            FidelityMeter.measure(seeded.records(), Streams.config(), 1, Map.of()).outOfOrder());
    assertThat(new TradeoffGrid(request).curves)
        .map(each -> each.workload() + each.seed())
        .containsExactly("congestion7", "congestion8");
  }

  @Test
  void aBadChoiceIsRefusedBeforeAnythingRuns() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> request(Profile.QUICK, List.of("fast"), List.of(), List.of()))
        .withMessageContainingAll("'fast'", "exact");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> request(Profile.QUICK, List.of(), List.of(0), List.of()))
        .withMessageContaining("batch size");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> request(Profile.QUICK, List.of(), List.of(), List.of(10.0)))
        .withMessageContaining("late rate");
  }

  private static BenchRequest request(
      Profile profile, List<String> strategies, List<Integer> sizes, List<Double> rates) {
    return new BenchRequest(
        profile,
        strategies,
        sizes,
        rates,
        List.of(),
        1,
        Variants.USUAL,
        5,
        false,
        false,
        null,
        null,
        Plugins.none(),
        "",
        "");
  }

  private static List<String> points(List<PlannedCell> cells) {
    return cells.stream()
        .map(cell -> cell.param("batchSize", "") + "@" + cell.param("lateRate", ""))
        .toList();
  }
}
