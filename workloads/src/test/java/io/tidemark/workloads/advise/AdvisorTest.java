package io.tidemark.workloads.advise;

import static io.tidemark.core.EventTime.NO_TIME;
import static org.assertj.core.api.Assertions.assertThat;

import io.tidemark.core.WatermarkConfig;
import io.tidemark.core.WatermarkManager;
import io.tidemark.workloads.advise.Advice.FarFuture;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AdvisorTest {
  private static final long DAY = 86_400_000;

  /** With blocks this small, most of the log is read back from its file. */
  private static Advice advise(long[] times, int percent) throws IOException {
    try (Advisor advisor = new Advisor(64)) {
      for (int i = 0; i < times.length; i++) {
        advisor.add(0, times[i], i);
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
      advisor.add(0, 5000, 1);
      advisor.add(1, 100, 2);
      advisor.add(1, 93, 3);
      assertThat(advisor.advise(BigDecimal.ZERO).bound()).isEqualTo(new Advice.Bound(7, 0));
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 500, 997, 999})
  void findsAFarFutureTimeWhereverItStands(int index) throws IOException {
    long[] times = everySecond(1000);
    times[index] += 365 * DAY;
    assertThat(lines(times)).containsExactly((long) index);
  }

  @Test
  void findsSeveralAndOneThatTheTraceLaterOvertakes() throws IOException {
    long[] times = everySecond(10_000);
    times[200] += 3_600_000;
    times[300] += 900 * DAY;
    times[301] += 901 * DAY;
    assertThat(lines(times)).containsExactly(200L, 300L, 301L);
  }

  @Test
  void aPauseABackfillAndAReversedFileAreNotTheFuture() throws IOException {
    assertThat(lines(LongStream.range(0, 1000).map(i -> i * 1000 + (i < 500 ? 0 : DAY)).toArray()))
        .isEmpty();
    assertThat(lines(LongStream.range(0, 1000).map(i -> i * 1000 - (i < 500 ? 0 : DAY)).toArray()))
        .isEmpty();
    assertThat(lines(LongStream.range(0, 1000).map(i -> -i * DAY).toArray())).isEmpty();
  }

  private static long[] everySecond(int count) {
    return LongStream.range(0, count).map(i -> i * 1000).toArray();
  }

  private static List<Long> lines(long[] times) throws IOException {
    return advise(times, 1).farFuture().stream().map(FarFuture::line).toList();
  }
}
