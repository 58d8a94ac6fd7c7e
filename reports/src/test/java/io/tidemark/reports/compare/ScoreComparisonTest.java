package io.tidemark.reports.compare;

import static org.assertj.core.api.Assertions.assertThat;

import io.tidemark.jmh.results.StreamTradeoff;
import io.tidemark.simulator.loss.Bound;
import io.tidemark.simulator.tradeoff.LateAgainstLag;
import io.tidemark.simulator.tradeoff.Tradeoff;
import io.tidemark.simulator.tradeoff.Tradeoff.Point;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScoreComparisonTest {
  @ParameterizedTest
  @CsvSource({"0.5, 0", "0.94, 0", "0.96, 1", ", 1"})
  void aPolicyFailsOnlyByAScoreThatGrewPastTheThresholdOrIsGone(Double score, int losses) {
    assertThat(FidelityComparison.ofScores(run(80, 0.9), run(500, score), 0.05).losses())
        .hasSize(losses);
  }

  @Test
  void whatTheNewRunLacksIsMissing() {
    assertThat(FidelityComparison.ofScores(run(80, 0.9), List.of(), 0.05).missing()).hasSize(1);
    assertThat(FidelityComparison.ofScores(List.of(), run(80, 0.9), 0.05).missing()).isEmpty();
  }

  @Test
  void aRunWithOneTargetIsComparedByItsLagScore() {
    var points = List.of(new LateAgainstLag.Point("adaptive", 80, 100, 200));
    Tradeoff old =
        new LateAgainstLag(
                0.01,
                10_000,
                100,
                60_000,
                0,
                0,
                new Bound(1, 1),
                points,
                List.of(new Bound(0, 900)))
            .asTradeoff();
    assertThat(
            FidelityComparison.ofScores(
                    List.of(new StreamTradeoff("w", 1, old)), run(80, 0.1), 0.05)
                .losses())
        .containsExactly("the score of adaptive on w changed by +100.0%");
  }

  private static List<StreamTradeoff> run(long lost, Double score) {
    Point point =
        new Point(
            "adaptive",
            "lateShare",
            0.01,
            lost,
            200,
            1.0,
            lost,
            9L,
            400.0,
            400L,
            400L,
            400.0,
            score);
    return List.of(new StreamTradeoff("w", 1, new Tradeoff(10_000, 60_000, List.of(point))));
  }
}
