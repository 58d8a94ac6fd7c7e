package io.tidemark.reports.tradeoff;

import static org.assertj.core.api.Assertions.assertThat;

import io.tidemark.simulator.tradeoff.Tradeoff;
import io.tidemark.simulator.tradeoff.Tradeoff.Point;
import java.util.List;
import org.junit.jupiter.api.Test;

class TradeoffWordsTest {
  @Test
  void theHeadlineNamesOnlyPoliciesThatReallyWaitLeast() {
    List<Point> points =
        List.of(
            point("slow", 0, 90_000, 50),
            point("fixed", 5, 900, 1),
            point("good", 8, 500, 0.6),
            point("close", 9, 510, 0.6),
            point("fixed", 90, 100, 1));
    assertThat(TradeoffWords.headline(new Curves(List.of(new Tradeoff(10_000, 0, points)))))
        .isEqualTo(
            "Of the settings tried with at most 1% of the records lost, the one with the least mean delay is fixed. With at most 0.1% lost, it is good (with close within 3% of it).");
  }

  private static Point point(String policy, long lost, double wait, double score) {
    return new Point(policy, "x", wait, lost, wait, score, lost, 9L, wait, 0L, 0L, wait, score);
  }
}
