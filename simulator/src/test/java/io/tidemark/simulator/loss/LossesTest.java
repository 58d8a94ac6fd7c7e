package io.tidemark.simulator.loss;

import static io.tidemark.core.EventTime.NO_TIME;
import static org.assertj.core.api.Assertions.assertThat;

import io.tidemark.core.block.Block;
import io.tidemark.core.block.Records;
import io.tidemark.core.block.SpillFile;
import io.tidemark.core.block.Spool;
import io.tidemark.simulator.Outcome;
import io.tidemark.simulator.Simulation;
import io.tidemark.simulator.engine.Engine;
import io.tidemark.simulator.engine.Engine.Feature;
import io.tidemark.simulator.engine.Job;
import io.tidemark.simulator.window.FixedWindows;
import io.tidemark.simulator.window.SessionWindows;
import io.tidemark.simulator.window.WindowRules;
import io.tidemark.simulator.window.Windows;
import java.time.Duration;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class LossesTest {
  private static final int TRIALS = Integer.getInteger("tidemark.trials", 60);

  private final SpillFile file = new SpillFile();

  /** Brute force: the simulator runs at every bound, up to one beyond which nothing changes. */
  @ParameterizedTest
  @EnumSource(Engine.class)
  void everyBoundLosesWhatTheSimulatorLoses(Engine engine) {
    int aboveZero = 0;
    for (int seed = 0; seed < TRIALS; seed++) {
      Random random = new Random(seed);
      Job job = job(engine, windows(random), random);
      long allowed = random.nextInt(9);
      Records trace = trace(random, 60);
      Losses losses = Losses.of(trace, job, key -> true, file);
      long least = NeedLog.NEVER;
      for (long bound = losses.greatestBound() + 2; bound >= 0; bound--) {
        long lost = lost(trace, job, bound);
        assertThat(losses.lostAt(bound)).as("seed %d, bound %d", seed, bound).isEqualTo(lost);
        least = lost <= allowed ? bound : least;
      }
      assertThat(lost(trace, job, 1_000_000)).isEqualTo(losses.lostAt(losses.greatestBound()));
      assertThat(losses.needs().leastBound(allowed)).as("seed %d", seed).isEqualTo(least);
      aboveZero += least > 0 ? 1 : 0;
    }
    assertThat(aboveZero).isGreaterThan(TRIALS / 5);
  }

  @ParameterizedTest
  @EnumSource(names = {"FLINK", "KAFKA_STREAMS"})
  void sessionsThatAreForgottenLeaveTheLesserNeedsExact(Engine engine) {
    int forgetful = 0;
    for (int seed = 0; seed < TRIALS; seed++) {
      Random random = new Random(seed);
      int gap = 1 + random.nextInt(8);
      Job job = job(engine, new SessionWindows(gap), random);
      WindowRules rules = job.windowRules();
      Need roomy = new SessionNeeds(gap, rules, SessionNeeds.MOST_PIECES);
      SessionNeeds tight = new SessionNeeds(gap, rules, 24);
      Simulation.run(
          trace(random, 300),
          at(job, 0),
          (block, outcome) -> {
            for (int i = 0; i < block.size; i++) {
              if (block.times[i] != NO_TIME) {
                long exact =
                    roomy.of(
                        block.partition(i), block.keys[i], block.times[i], outcome.horizons[i]);
                long found =
                    tight.of(
                        block.partition(i), block.keys[i], block.times[i], outcome.horizons[i]);
                assertThat(found).isGreaterThanOrEqualTo(exact);
                assertThat(exact > tight.exactUpTo() || found == exact).isTrue();
              }
            }
          });
      forgetful += tight.exactUpTo() > 0 && tight.exactUpTo() < 1000 ? 1 : 0;
    }
    assertThat(forgetful).isGreaterThan(TRIALS / 5);
  }

  @Test
  void aLogOfManyPagesGivesTheQuantileOfEachStretch() {
    long[] needs = new Random(1).longs(10_000, 0, 1L << 40).toArray();
    NeedLog log = new NeedLog(file);
    Arrays.stream(needs).forEach(log::add);
    long[] first = Arrays.stream(needs, 0, 5000).sorted().toArray();
    long[] second = Arrays.stream(needs, 5000, 10_000).sorted().toArray();
    assertThat(log.leastBounds(length -> 50, 0, 5000, 10_000))
        .containsExactly(first[4949], second[4949]);
    assertThat(log.lostAt(5000, new long[] {second[4949]})).containsExactly(50);
  }

  private static long lost(Records trace, Job job, long bound) {
    Outcome outcome = Simulation.run(trace, at(job, bound));
    return outcome.dropped() + outcome.partlyDropped();
  }

  private static Job at(Job job, long bound) {
    return job.withConfig(job.config().withMinAdvance(Duration.ZERO)).withBoundMillis(bound);
  }

  private static Windows windows(Random random) {
    int size = 1 + random.nextInt(12);
    return switch (random.nextInt(4)) {
      case 0 -> FixedWindows.tumbling(size);
      case 1 -> new FixedWindows(size, 1 + random.nextInt(size), random.nextInt(size));
      default -> new SessionWindows(size);
    };
  }

  private static Job job(Engine engine, Windows windows, Random random) {
    return Job.of(engine, windows)
        .withAllowedLatenessMillis(
            engine.has(Feature.ALLOWED_LATENESS) ? 3L * random.nextInt(2) : 0)
        .withIdleTimeoutMillis(engine.has(Feature.IDLE_TIMEOUT) ? 4L * random.nextInt(3) : 0)
        .withEmitIntervalMillis(engine.has(Feature.EMIT_INTERVAL) ? random.nextInt(4) : 0);
  }

  /** Skewed partitions, a few keys, untimed records, and now and then times before 1970. */
  private Records trace(Random random, int records) {
    boolean arrivals = random.nextBoolean();
    int partitions = 1 + random.nextInt(3);
    int keys = 1 + random.nextInt(3);
    int disorder = 10 + random.nextInt(40);
    long now = random.nextInt(5) == 0 ? 0 : 500;
    Block block = new Block();
    for (int i = 0; i < records; i++) {
      now += random.nextInt(4);
      int partition = random.nextInt(partitions);
      long time = now - 5L * partition - (random.nextBoolean() ? random.nextInt(disorder) : 0);
      block.add(
          partition,
          random.nextInt(20) == 0 ? NO_TIME : time,
          arrivals ? now : NO_TIME,
          random.nextInt(keys),
          i,
          i);
    }
    Spool trace = new Spool(file);
    trace.expectPartitions(partitions);
    trace.drain(block);
    return trace;
  }
}
