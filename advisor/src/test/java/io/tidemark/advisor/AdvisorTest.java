package io.tidemark.advisor;

import static io.tidemark.core.EventTime.NO_TIME;
import static org.assertj.core.api.Assertions.assertThat;

import io.tidemark.advisor.Setting.Choice;
import io.tidemark.advisor.Setting.IdleChoice;
import io.tidemark.advisor.cause.Finding;
import io.tidemark.core.WatermarkConfig;
import io.tidemark.core.WatermarkManager;
import io.tidemark.simulator.Outcome;
import io.tidemark.simulator.Prediction;
import io.tidemark.simulator.ResultDelay;
import io.tidemark.simulator.Simulation;
import io.tidemark.simulator.engine.Engine;
import io.tidemark.simulator.engine.Job;
import io.tidemark.simulator.loss.Bound;
import io.tidemark.simulator.window.FixedWindows;
import io.tidemark.traces.Trace;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class AdvisorTest {

  private static final BigDecimal ONE_PERCENT = new BigDecimal("0.01");
  private static final Job LATE = Job.of(Engine.TIDEMARK, null);
  private static final Job FLINK = Job.of(Engine.FLINK, FixedWindows.tumbling(10_000));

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
    long allowed = Arrays.stream(times).filter(time -> time != NO_TIME).count() * percent / 100;
    assertThat(late(times, bound)).isLessThanOrEqualTo(allowed);
    if (bound > 0) {
      assertThat(late(times, bound - 1)).isGreaterThan(allowed);
    }
  }

  @Test
  void everyFigureIsWhatAManagerWouldCount() throws IOException {
    Random random = new Random(11);
    for (int round = 0; round < 120; round++) {
      long spread = 1L << random.nextInt(19);
      long[] times = new long[1 + random.nextInt(300)];
      Arrays.setAll(
          times,
          i -> i > 0 && random.nextInt(20) == 0 ? NO_TIME : i + spread - random.nextLong(spread));
      int percent = new int[] {0, 1, 10, 29, 100}[round % 5];
      Advice advice = Advisor.advise(Traces.of(times), LATE, BigDecimal.valueOf(percent, 2));
      if (advice.diagnosis().isShuffled() || advice.diagnosis().has(Finding.Code.NEWEST_FIRST)) {
        assertThat(advice.answer()).isEmpty();
        continue;
      }
      Setting answer = advice.answer().orElseThrow();

      assertLeast(times, answer.job().boundMillis(), percent);
      assertThat(advice.curve())
          .containsAll(
              answer.bounds().stream()
                  .map(c -> new Bound(c.maxLatenessMillis(), c.lost()))
                  .toList());
      advice
          .curve()
          .forEach(b -> assertThat(b.late()).isEqualTo(late(times, b.maxLatenessMillis())));

      long[] timed = Arrays.stream(times).filter(time -> time != NO_TIME).toArray();
      long[] firstHalf = Arrays.copyOf(timed, timed.length / 2);
      long fitted = answer.trust().holdout().maxLatenessMillis();
      assertLeast(firstHalf, fitted, percent);
      assertThat(answer.trust().holdout().late())
          .isEqualTo(late(times, fitted) - late(firstHalf, fitted));
    }
  }

  @Test
  void partitionsHaveTheirOwnDisorder() throws IOException {
    Trace trace = Traces.read("p,t\na,5000\nb,100\nb,93\n", Traces.columns(null, "p"));
    assertThat(
            Advisor.advise(trace, LATE, BigDecimal.ZERO).answer().orElseThrow().job().boundMillis())
        .isEqualTo(7);
  }

  @Test
  void everyListedChoiceIsWhatTheSimulatorGives() throws IOException {
    Trace trace = withSilence(/* backlog= */ false);
    Setting answer = Advisor.advise(trace, FLINK, ONE_PERCENT, 777).answer().orElseThrow();
    assertThat(answer.bounds()).extracting(Choice::maxLatenessMillis).contains(0L, 777L);
    answer.bounds().forEach(choice -> assertSimulated(trace, answer.job(), choice));
    for (IdleChoice idle : answer.idleTimeouts()) {
      Job other = answer.job().withIdleTimeoutMillis(idle.idleTimeoutMillis());
      assertSimulated(trace, other, idle.meeting().orElseThrow());
      assertThat(idle.lostAtAdvised()).isEqualTo(worst(trace, other));
    }
    assertThat(answer.idleTimeouts())
        .extracting(IdleChoice::idleTimeoutMillis)
        .containsExactly(0L, 120_000L, 30_000L, 5_000L, 1_000L);
    assertThat(best(answer)).isBetween(1_000L, 5_000L);
  }

  @Test
  void noIdleTimeoutIsBestIfTheSilentPartitionReturnsWithItsBacklog() throws IOException {
    Setting answer =
        Advisor.advise(withSilence(/* backlog= */ true), FLINK, ONE_PERCENT).answer().orElseThrow();
    assertThat(best(answer)).isZero();
    assertThat(answer.idleTimeouts().get(2).lostAtAdvised()).isGreaterThan(200);
  }

  @Test
  void enginesThatWaitForNoPartitionWeighNoTimeout() throws IOException {
    Job spark = Job.of(Engine.SPARK, FLINK.windows());
    assertThat(
            Advisor.advise(withSilence(false), spark, ONE_PERCENT)
                .answer()
                .orElseThrow()
                .idleTimeouts())
        .isEmpty();
  }

  @Test
  void aGainAtTheStartAloneBuysNoShorterTimeout() throws IOException {
    // The other partition has sent once, and is silent from the start.
    StringBuilder rows = new StringBuilder("p,t,a\nb,,0\n");
    for (long now = 0; now < 1_200_000; now += 500) {
      rows.append("a,%d,%d%n".formatted(now, now));
    }
    Trace trace = Traces.read(rows.toString(), Traces.columns("a", "p"));
    Setting answer = Advisor.advise(trace, FLINK, ONE_PERCENT).answer().orElseThrow();
    assertThat(answer.idleTimeouts()).hasSizeGreaterThan(2);
    assertThat(answer.job().idleTimeoutMillis()).isEqualTo(60_000);
  }

  @Test
  void theBoundCoversThePartitionThatASlowerOneShieldsWhileLive() throws IOException {
    StringBuilder rows = new StringBuilder("p,t,a\n");
    for (long now = 100_000; now < 400_000; now += 500) {
      rows.append("slow,%d,%d%n".formatted(now - 60_000, now));
      rows.append("fast,%d,%d%n".formatted(now % 10_000 == 3000 ? now - 4000 : now, now));
    }
    Trace trace = Traces.read(rows.toString(), Traces.columns("a", "p"));
    assertThat(Simulation.run(trace, FLINK.withBoundMillis(0)).dropped()).isZero();
    Setting answer = Advisor.advise(trace, FLINK, ONE_PERCENT).answer().orElseThrow();
    assertThat(answer.job().boundMillis()).isEqualTo(2501);
    assertThat(Prediction.of(trace, FLINK.withBoundMillis(2500)).catchUp().dropped()).isEqualTo(30);
  }

  private static void assertSimulated(Trace trace, Job job, Choice choice) {
    Outcome outcome = Simulation.run(trace, job.withBoundMillis(choice.maxLatenessMillis()));
    assertThat(choice)
        .isEqualTo(
            new Choice(
                choice.maxLatenessMillis(), worst(trace, outcome.job()), ResultDelay.of(outcome)));
  }

  private static long worst(Trace trace, Job job) {
    Prediction both = Prediction.of(trace, job);
    return Math.max(both.live().lost(), both.catchUp().lost());
  }

  private static long best(Setting setting) {
    List<IdleChoice> best = setting.idleTimeouts().stream().filter(IdleChoice::best).toList();
    assertThat(best).hasSize(1);
    return best.get(0).idleTimeoutMillis();
  }

  /** Two partitions for 20 minutes, of which one is silent for five. */
  private static Trace withSilence(boolean backlog) throws IOException {
    Random random = new Random(1);
    StringBuilder rows = new StringBuilder("p,t,a\n");
    for (long now = 1_000_000; now < 2_200_000; now += 500) {
      rows.append("a,%d,%d%n".formatted(now - random.nextInt(3000), now));
      for (long missed = 1_300_000; backlog && now == 1_600_000 && missed < now; missed += 500) {
        rows.append("b,%d,%d%n".formatted(missed, now));
      }
      if (now < 1_300_000 || now >= 1_600_000) {
        rows.append("b,%d,%d%n".formatted(now - random.nextInt(3000), now));
      }
    }
    return Traces.read(rows.toString(), Traces.columns("a", "p"));
  }
}
