package io.tidemark.simulator;

import static org.assertj.core.api.Assertions.assertThat;

import io.tidemark.core.block.Records;
import io.tidemark.simulator.engine.Deployment;
import io.tidemark.simulator.engine.Deployment.Merge;
import io.tidemark.simulator.engine.Engine;
import io.tidemark.simulator.engine.Job;
import io.tidemark.simulator.window.FixedWindows;
import io.tidemark.simulator.window.SessionWindows;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PredictionTest {
  private static final Job FLINK =
      Job.of(Engine.FLINK, FixedWindows.tumbling(1000)).withBoundMillis(0);

  /** Three partitions in order, with a record each 50 ms for ten minutes. */
  private static final Records ORDERED =
      Records.of(12_000, 3, (block, i) -> block.add(i % 3, 50L * i, 50L * i, 1 + i % 5, i + 1, i));

  @Test
  void flinksOwnIdlenessLosesThePartitionsThatWaitTheirTurn() {
    Job idling = FLINK.withIdleTimeoutMillis(2000);
    Prediction own = Prediction.of(ORDERED, idling);
    assertThat(own.live().dropped()).isZero();
    assertThat(own.catchUp().dropped()).isBetween(7900L, 8000L);

    assertThat(lost(idling.withMerge(Merge.BACKLOG_AWARE))).isZero();
    assertThat(lost(idling.withSourceTasks(3))).as("no partition waits").isZero();
    assertThat(lost(FLINK.withIdleTimeoutMillis(10_000))).as("the turns are shorter").isZero();
    assertThat(lost(idling.withDeployment(new Deployment(0, 100_000, Merge.ENGINE, false))))
        .isZero();
  }

  @Test
  void withoutIdlenessTheBacklogWaitsInTheWindows() {
    CatchUp catchUp = Prediction.of(ORDERED, FLINK).catchUp();
    assertThat(catchUp.dropped()).isZero();
    assertThat(catchUp.mostRecordsWaiting()).isBetween(8000L, 8400L);
  }

  @Test
  void aTaskWithNoPartitionHoldsEveryWindowUntilItIsIdle() {
    Job four = FLINK.withSourceTasks(4);
    assertThat(Prediction.of(ORDERED, four).live().windows().orElseThrow().closed()).isZero();
    assertThat(
            Prediction.of(ORDERED, four.withIdleTimeoutMillis(2000))
                .live()
                .windows()
                .orElseThrow()
                .closed())
        .isGreaterThan(2900);
  }

  @Test
  void kafkaStreamsLosesABacklogOnlyIfItMustRegroup() {
    Job streams = Job.of(Engine.KAFKA_STREAMS, FLINK.windows()).withBoundMillis(0);
    assertThat(lost(streams)).isBetween(7900L, 8000L);
    Records keyedAlike =
        ORDERED.changedBy(block -> Arrays.setAll(block.keys, i -> 1 + block.partitions[i]));
    assertThat(Prediction.of(keyedAlike, streams).catchUp().dropped()).isZero();
  }

  @Test
  void noRaceLosesMoreThanTheCatchUpFigure() {
    long allLost = 0;
    for (int seed = 0; seed < 100; seed++) {
      Random random = new Random(seed);
      long[][] times = new long[3][100];
      for (long[] partition : times) {
        Arrays.setAll(
            partition, i -> 100L * i - (random.nextInt(5) == 0 ? random.nextInt(3000) : 0));
      }
      Job job =
          FLINK
              .withWindows(seed % 2 == 0 ? FLINK.windows() : new SessionWindows(50))
              .withBoundMillis(random.nextInt(1000))
              .withAllowedLatenessMillis(random.nextInt(200));
      long figure = Prediction.of(race(times, random), job).catchUp().dropped();
      for (int race = 0; race < 5; race++) {
        long lost =
            Simulation.run(race(times, random), job.withEmitIntervalMillis(random.nextInt(3)))
                .dropped();
        assertThat(lost).as("seed " + seed).isLessThanOrEqualTo(figure);
        allLost += lost;
      }
    }
    assertThat(allLost).isGreaterThan(1000);
  }

  /** The partitions' records in some order that keeps each one's own. */
  private static Records race(long[][] times, Random random) {
    List<Integer> turns = new ArrayList<>(IntStream.range(0, 300).map(i -> i % 3).boxed().toList());
    Collections.shuffle(turns, random);
    int[] taken = new int[3];
    long[] raced =
        turns.stream().mapToLong(partition -> times[partition][taken[partition]++]).toArray();
    return Records.of(300, 3, (block, i) -> block.add(turns.get(i), raced[i], i, 0, i + 1, i));
  }

  private static long lost(Job job) {
    return Prediction.of(ORDERED, job).catchUp().lost();
  }
}
