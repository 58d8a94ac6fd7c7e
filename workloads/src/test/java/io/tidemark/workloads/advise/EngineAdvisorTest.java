package io.tidemark.workloads.advise;

import static io.tidemark.core.EventTime.NO_TIME;
import static org.assertj.core.api.Assertions.assertThat;

import io.tidemark.workloads.advise.EngineAdvice.Choice;
import io.tidemark.workloads.advise.EngineAdvice.IdleChoice;
import io.tidemark.workloads.advise.EngineAdvice.Obstacle;
import io.tidemark.workloads.engine.Engine;
import io.tidemark.workloads.engine.Engine.Feature;
import io.tidemark.workloads.engine.EngineSettings;
import io.tidemark.workloads.engine.internal.EngineModel;
import io.tidemark.workloads.replay.EngineOutcome;
import io.tidemark.workloads.replay.RecordListener;
import io.tidemark.workloads.replay.RecordOrder;
import io.tidemark.workloads.replay.ResultDelay;
import io.tidemark.workloads.replay.StoredTrace;
import io.tidemark.workloads.window.FixedWindows;
import io.tidemark.workloads.window.SessionWindows;
import io.tidemark.workloads.window.Windows;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class EngineAdvisorTest {
  private static final RecordListener NOBODY = (line, time) -> {};
  private static final BigDecimal ONE_PERCENT = new BigDecimal("0.01");
  private static final int TRIALS = Integer.getInteger("tidemark.trials", 60);

  /** Brute force: the simulator runs at every bound, up to one beyond which nothing changes. */
  @ParameterizedTest
  @EnumSource(Engine.class)
  void everyBoundLosesWhatTheSimulatorLoses(Engine engine) throws IOException {
    int aboveZero = 0;
    for (int seed = 0; seed < TRIALS; seed++) {
      Random random = new Random(seed);
      EngineSettings job = job(engine, windows(random), random);
      BigDecimal share = BigDecimal.valueOf(random.nextInt(15), 2);
      try (StoredTrace trace = trace(random, 60);
          Losses losses = Losses.of(trace, job, true);
          EngineAdvisor advisor = new EngineAdvisor(trace, job, share)) {
        long allowed = new Target(share).allowedOf(60);
        long least = -1;
        for (long bound = losses.greatestBound() + 2; bound >= 0; bound--) {
          long lost = lost(trace, job, bound);
          assertThat(losses.lostAt(bound)).as("seed %d, bound %d", seed, bound).isEqualTo(lost);
          least = lost <= allowed ? bound : least;
        }
        assertThat(lost(trace, job, 1_000_000)).isEqualTo(losses.lostAt(losses.greatestBound()));
        assertThat(advisor.leastBound().orElse(-1)).as("seed %d", seed).isEqualTo(least);
        aboveZero += least > 0 ? 1 : 0;
      }
    }
    assertThat(aboveZero).isGreaterThan(TRIALS / 5);
  }

  @ParameterizedTest
  @EnumSource(names = {"FLINK", "KAFKA_STREAMS"})
  void sessionsThatAreForgottenLeaveTheLesserNeedsExact(Engine engine) throws IOException {
    int forgetful = 0;
    for (int seed = 0; seed < TRIALS; seed++) {
      Random random = new Random(seed);
      int gap = 1 + random.nextInt(8);
      EngineSettings job = job(engine, new SessionWindows(gap), random);
      var rules = EngineModel.of(job, StoredTrace.config(0)).windowRules();
      Need roomy = new SessionNeeds(gap, rules, SessionNeeds.MOST_PIECES);
      Need tight = new SessionNeeds(gap, rules, 24);
      try (StoredTrace trace = trace(random, 300)) {
        trace.horizons(
            job,
            (partition, key, time, horizon, clock) -> {
              if (time != NO_TIME) {
                long exact = roomy.of(partition, key, time, horizon);
                long found = tight.of(partition, key, time, horizon);
                assertThat(found).isGreaterThanOrEqualTo(exact);
                assertThat(exact > tight.exactUpTo() || found == exact).isTrue();
              }
            });
      }
      forgetful += tight.exactUpTo() > 0 && tight.exactUpTo() < 1000 ? 1 : 0;
    }
    assertThat(forgetful).isGreaterThan(TRIALS / 5);
  }

  @Test
  void everyListedChoiceIsWhatTheSimulatorGives() throws IOException {
    EngineSettings job = EngineSettings.of(Engine.FLINK, FixedWindows.tumbling(10_000));
    try (StoredTrace trace = withSilence(/* backlog= */ false)) {
      EngineAdvice advice = advise(trace, job, 777);
      assertThat(advice.bounds()).extracting(Choice::maxLatenessMillis).contains(0L, 777L);
      for (Choice choice : advice.bounds()) {
        assertSimulated(trace, job, choice);
      }
      for (IdleChoice idle : advice.idleTimeouts()) {
        EngineSettings other = job.withIdleTimeoutMillis(idle.idleTimeoutMillis());
        assertSimulated(trace, other, idle.meeting().orElseThrow());
        assertThat(idle.lostAtAdvised())
            .isEqualTo(lost(trace, other, advice.advised().maxLatenessMillis()));
      }
      assertThat(advice.idleTimeouts())
          .extracting(IdleChoice::idleTimeoutMillis)
          .containsExactly(0L, 120_000L, 30_000L, 5_000L, 1_000L);
      assertThat(best(advice)).isBetween(1_000L, 5_000L);
    }
  }

  @Test
  void noIdleTimeoutIsBestIfTheSilentPartitionReturnsWithItsBacklog() throws IOException {
    try (StoredTrace trace = withSilence(/* backlog= */ true)) {
      EngineAdvice advice =
          advise(trace, EngineSettings.of(Engine.FLINK, FixedWindows.tumbling(10_000)));
      assertThat(best(advice)).isZero();
      assertThat(advice.idleTimeouts().get(2).lostAtAdvised()).isGreaterThan(200);
    }
  }

  @Test
  void enginesThatWaitForNoPartitionWeighNoTimeout() throws IOException {
    try (StoredTrace trace = withSilence(false)) {
      EngineSettings job = EngineSettings.of(Engine.SPARK, FixedWindows.tumbling(10_000));
      assertThat(advise(trace, job).idleTimeouts()).isEmpty();
    }
  }

  @Test
  void saysWhyNoBoundWillDo() throws IOException {
    Windows windows = FixedWindows.tumbling(10);
    try (StoredTrace trace = of(-50, 100, 200)) {
      EngineAdvice advice = advise(trace, EngineSettings.of(Engine.KAFKA_STREAMS, windows));
      assertThat(advice.obstacle()).contains(Obstacle.BEFORE_THE_EPOCH);
      assertThat(advice.meetsTarget()).isFalse();
      assertThat(advice.advised().lost()).isEqualTo(1);
    }
    try (StoredTrace trace = of(300, 200, 100)) {
      EngineAdvice advice = advise(trace, EngineSettings.of(Engine.KAFKA_STREAMS, windows));
      assertThat(advice.obstacle()).contains(Obstacle.NO_WINDOW_CLOSES);
      assertThat(advice.advised().maxLatenessMillis()).isEqualTo(191);
    }
  }

  private static void assertSimulated(StoredTrace trace, EngineSettings job, Choice choice)
      throws IOException {
    long bound = choice.maxLatenessMillis();
    EngineOutcome outcome = trace.run(job, bound, NOBODY).orElseThrow();
    assertThat(choice).isEqualTo(new Choice(bound, outcome.dropped(), ResultDelay.of(outcome)));
  }

  private static long best(EngineAdvice advice) {
    List<IdleChoice> best = advice.idleTimeouts().stream().filter(IdleChoice::best).toList();
    assertThat(best).hasSize(1);
    return best.get(0).idleTimeoutMillis();
  }

  private static EngineAdvice advise(StoredTrace trace, EngineSettings job, long... alsoTried)
      throws IOException {
    try (EngineAdvisor advisor = new EngineAdvisor(trace, job, ONE_PERCENT)) {
      return advisor.advise(NOBODY, alsoTried);
    }
  }

  private static long lost(StoredTrace trace, EngineSettings job, long bound) throws IOException {
    EngineOutcome outcome = trace.run(job, bound, NOBODY).orElseThrow();
    return outcome.dropped() + outcome.partlyDropped();
  }

  private static StoredTrace of(long... times) throws IOException {
    StoredTrace trace = new StoredTrace(RecordOrder.FILE);
    for (int i = 0; i < times.length; i++) {
      trace.add(0, times[i], NO_TIME, 0, i);
    }
    return trace;
  }

  /** Two partitions for 20 minutes, of which one is silent for five. */
  private static StoredTrace withSilence(boolean backlog) throws IOException {
    Random random = new Random(1);
    StoredTrace trace = new StoredTrace(RecordOrder.FILE);
    for (long now = 1_000_000; now < 2_200_000; now += 500) {
      trace.add(0, now - random.nextInt(3000), now, 0, 0);
      for (long missed = 1_300_000; backlog && now == 1_600_000 && missed < now; missed += 500) {
        trace.add(1, missed, now, 0, 0);
      }
      if (now < 1_300_000 || now >= 1_600_000) {
        trace.add(1, now - random.nextInt(3000), now, 0, 0);
      }
    }
    return trace;
  }

  private static Windows windows(Random random) {
    int size = 1 + random.nextInt(12);
    return switch (random.nextInt(4)) {
      case 0 -> FixedWindows.tumbling(size);
      case 1 -> new FixedWindows(size, 1 + random.nextInt(size), random.nextInt(size));
      default -> new SessionWindows(size);
    };
  }

  private static EngineSettings job(Engine engine, Windows windows, Random random) {
    return new EngineSettings(
        engine,
        windows,
        engine.has(Feature.ALLOWED_LATENESS) ? 3L * random.nextInt(2) : 0,
        engine.has(Feature.IDLE_TIMEOUT) ? 4L * random.nextInt(3) : 0,
        engine.has(Feature.EMIT_INTERVAL) ? random.nextInt(4) : 0);
  }

  /** Skewed partitions, a few keys, untimed records, and now and then times before 1970. */
  private static StoredTrace trace(Random random, int records) throws IOException {
    boolean arrivals = random.nextBoolean();
    StoredTrace trace =
        new StoredTrace(arrivals && random.nextBoolean() ? RecordOrder.ARRIVAL : RecordOrder.FILE);
    int partitions = 1 + random.nextInt(3);
    int keys = 1 + random.nextInt(3);
    int disorder = 10 + random.nextInt(40);
    long now = random.nextInt(5) == 0 ? 0 : 500;
    for (int i = 0; i < records; i++) {
      now += random.nextInt(4);
      int partition = random.nextInt(partitions);
      long time = now - 5L * partition - (random.nextBoolean() ? random.nextInt(disorder) : 0);
      trace.add(
          partition,
          random.nextInt(20) == 0 ? NO_TIME : time,
          arrivals ? now : NO_TIME,
          random.nextInt(keys),
          i);
    }
    return trace;
  }
}
