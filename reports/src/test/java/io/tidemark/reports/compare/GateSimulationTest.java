package io.tidemark.reports.compare;

import static org.assertj.core.api.Assertions.assertThat;

import io.tidemark.reports.SyntheticRun;
import io.tidemark.reports.compare.Difference.Verdict;
import io.tidemark.reports.results.Cell;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The gate's false alarms and its power, over the quick profile's 62 cells of 5 forks. */
@Tag("slow")
class GateSimulationTest {
  private static final int TRIALS = 400;
  private final Random random = new Random(62);
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({"0.03, 0.05, 0.01", "0.10, 0.05, 0.25", "0.10, 0.15, 0.01"})
  void equalRunsFailNoMoreOftenThanTheManualSays(double noise, double threshold, double most)
      throws IOException {
    List<Cell> truth = truth();
    long failed =
        IntStream.range(0, TRIALS)
            .mapToObj(
                i ->
                    CostComparison.of(
                        run(truth, noise, -1), run(truth, noise, -1), threshold, Optional.empty()))
            .filter(comparison -> comparison.count(Verdict.REGRESSION) > 0)
            .count();
    System.out.println("false alarms " + failed + " of " + TRIALS);
    assertThat((double) failed / TRIALS).isLessThanOrEqualTo(most);
  }

  @Test
  void oneCellSlowedByAFifthIsCaught() throws IOException {
    List<Cell> truth = truth();
    int caught = 0;
    for (int i = 0; i < TRIALS; i++) {
      int slowed = i % truth.size();
      CostComparison comparison =
          CostComparison.of(run(truth, 0.03, -1), run(truth, 0.03, slowed), 0.05, Optional.empty());
      caught += comparison.changes().get(slowed).verdict() == Verdict.REGRESSION ? 1 : 0;
    }
    System.out.println("caught " + caught + " of " + TRIALS);
    assertThat((double) caught / TRIALS).isGreaterThanOrEqualTo(0.9);
  }

  private List<Cell> truth() throws IOException {
    List<Cell> cells = new SyntheticRun(0).noise(0).quickGrid().read(folder).cells();
    assertThat(cells).hasSize(62);
    return cells;
  }

  private List<Cell> run(List<Cell> truth, double noise, int slowed) {
    List<Cell> cells = new ArrayList<>();
    for (Cell c : truth) {
      double factor = cells.size() == slowed ? 1.2 : 1;
      List<Double> forks =
          c.forks().stream().map(f -> f * factor * (1 + noise * random.nextGaussian())).toList();
      cells.add(
          new Cell(
              c.benchmark(),
              c.params(),
              c.mode(),
              c.unit(),
              1,
              forks,
              2,
              0,
              0,
              c.p50(),
              c.p99(),
              OptionalInt.empty(),
              List.of(),
              false));
    }
    return cells;
  }
}
