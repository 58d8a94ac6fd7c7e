package io.tidemark.workloads.advise;

import static io.tidemark.core.EventTime.NO_TIME;
import static org.assertj.core.api.Assertions.assertThat;

import io.tidemark.core.WatermarkConfig;
import io.tidemark.core.WatermarkManager;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

class AdvisorTest {

  /** With blocks this small, most of the log is read back from its file. */
  private static Advice advise(long[] times, int percent) throws IOException {
    try (Advisor advisor = new Advisor(64)) {
      for (int i = 0; i < times.length; i++) {
        advisor.add(0, times[i]);
      }
      return advisor.advise(BigDecimal.valueOf(percent, 2));
    }
  }

  /** What a real manager counts. */
  private static long late(long[] times, long bound) {
    WatermarkConfig config =
        WatermarkConfig.defaults()
            .withMaxLateness(Duration.ofMillis(bound))
            .withMinAdvance(Duration.ZERO);
    WatermarkManager manager = new WatermarkManager(0, config);
    for (long time : times) {
      manager.update(time);
      manager.isLate(time);
    }
    return manager.metrics().late();
  }

  private static void assertLeast(long[] times, long bound, int percent) {
    long allowed = (long) times.length * percent / 100;
    assertThat(late(times, bound)).isLessThanOrEqualTo(allowed);
    if (bound > 0) {
      assertThat(late(times, bound - 1)).isGreaterThan(allowed);
    }
  }

  @Test
  void everyFigureIsWhatAManagerWouldCount() throws IOException {
    Random random = new Random(11);
    for (int round = 0; round < 120; round++) {
      long spread = 1L << random.nextInt(62);
      long[] times = new long[1 + random.nextInt(300)];
      Arrays.setAll(
          times, i -> i > 0 && random.nextInt(20) == 0 ? NO_TIME : i - random.nextLong(spread));
      int percent = new int[] {0, 1, 10, 29, 100}[round % 5];
      Advice advice = advise(times, percent);

      assertLeast(times, advice.bound().maxLatenessMillis(), percent);
      assertThat(advice.curve()).contains(advice.bound()).containsAll(advice.roundBounds());
      advice
          .curve()
          .forEach(b -> assertThat(b.late()).isEqualTo(late(times, b.maxLatenessMillis())));

      long[] firstHalf = Arrays.copyOf(times, times.length / 2);
      long fitted = advice.holdout().maxLatenessMillis();
      assertLeast(firstHalf, fitted, percent);
      assertThat(advice.holdout().late()).isEqualTo(late(times, fitted) - late(firstHalf, fitted));
    }
  }

  @Test
  void partitionsHaveTheirOwnDisorder() throws IOException {
    try (Advisor advisor = new Advisor()) {
      advisor.add(0, 5000);
      advisor.add(1, 100);
      advisor.add(1, 93);
      assertThat(advisor.advise(BigDecimal.ZERO).bound()).isEqualTo(new Advice.Bound(7, 0));
    }
  }
}
