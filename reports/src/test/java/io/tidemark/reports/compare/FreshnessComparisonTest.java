package io.tidemark.reports.compare;

import static org.assertj.core.api.Assertions.assertThat;

import io.tidemark.jmh.results.StreamFreshness;
import io.tidemark.simulator.freshness.Freshness;
import io.tidemark.simulator.loss.Bound;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FreshnessComparisonTest {
  @ParameterizedTest
  @CsvSource({"80, 500, 0", "80, 501, 1", "81, 500, 1", "100, 400, 0", "101, 400, 1", "70, 600, 0"})
  void lateRecordsMayBeTradedForLagWithinTheTarget(long late, double lag, int losses) {
    assertThat(FreshnessComparison.of(run(80, 500), run(late, lag)).losses()).hasSize(losses);
  }

  @Test
  void whatTheNewRunLacksIsMissing() {
    assertThat(FreshnessComparison.of(run(80, 500), List.of()).missing()).hasSize(1);
    assertThat(FreshnessComparison.of(List.of(), run(80, 500)).missing()).isEmpty();
  }

  private static List<StreamFreshness> run(long late, double lag) {
    List<Freshness.Point> points = List.of(new Freshness.Point("adaptive", late, lag, 0));
    return List.of(
        new StreamFreshness(
            "w",
            new Freshness(0.01, 10_000, 100, 60_000, 0, 0, new Bound(1, 1), points, List.of())));
  }
}
