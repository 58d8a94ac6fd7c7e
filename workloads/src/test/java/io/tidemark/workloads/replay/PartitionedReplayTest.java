package io.tidemark.workloads.replay;

import static io.tidemark.core.EventTime.NO_TIME;
import static java.time.Duration.ZERO;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.tidemark.core.WatermarkConfig;
import io.tidemark.workloads.engine.Engine;
import io.tidemark.workloads.engine.EngineSettings;
import io.tidemark.workloads.window.FixedWindows;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class PartitionedReplayTest {
  private static final WatermarkConfig STRICT =
      WatermarkConfig.defaults().withMaxLateness(ZERO).withMinAdvance(ZERO);

  private final List<Long> lateLines = new ArrayList<>();
  private final List<Long> droppedLines = new ArrayList<>();

  private Simulation replay(WatermarkConfig config, int batchSize) {
    EngineSettings job = EngineSettings.of(Engine.TIDEMARK, FixedWindows.tumbling(10));
    return new Simulation(
        ReplayPlan.of(config, batchSize).withEngines(List.of(job)),
        (line, time) -> lateLines.add(line),
        (line, time) -> droppedLines.add(line));
  }

  @Test
  void saysWhoHeldTheMergedWatermarkBack() {
    Simulation replay = replay(STRICT, 2);
    replay.add(0, 100, 1000, 0, 1);
    replay.add(0, 50, 1002, 0, 2); // Late, but no window has closed while partition 1 is silent.
    replay.add(1, 120, 1007, 0, 3);
    replay.add(1, 95, 1010, 0, 4);
    replay.add(0, 150, 1030, 0, 5);
    replay.add(0, 125, 1031, 0, 6);
    ReplayOutcome outcome = replay.finish().replay();

    assertThat(outcome.partitions())
        .containsExactly(
            new ReplayOutcome.Partition(4, 2, 50, 2, 23, 2),
            new ReplayOutcome.Partition(2, 1, 25, 1, 8, 4));
    assertThat(outcome.mergedWatermark()).isEqualTo(120);
    assertThat(droppedLines).containsExactly(4L);
    assertThat(lateLines).containsExactly(2L, 4L, 6L);
  }

  @Test
  void agreesWithAModelThatKnowsThePartitionsFromTheStart() {
    Random random = new Random(5);
    for (int round = 0; round < 100; round++) {
      lateLines.clear();
      droppedLines.clear();
      long[] latest = new long[1 + random.nextInt(5)];
      Arrays.fill(latest, NO_TIME);
      Simulation replay = replay(STRICT, 1 + random.nextInt(20));
      List<Long> late = new ArrayList<>();
      int dropped = 0;
      for (int i = 0; i < 200; i++) {
        int partition = random.nextInt(Math.min(latest.length, 1 + i / 10));
        long time = (long) i - random.nextInt(40);
        replay.add(partition, time, NO_TIME, 0, i);
        dropped +=
            Math.floorDiv(time, 10) * 10 + 10 <= Arrays.stream(latest).min().orElseThrow() ? 1 : 0;
        if (time < latest[partition]) {
          late.add((long) i);
        }
        latest[partition] = Math.max(latest[partition], time);
      }
      ReplayOutcome outcome = replay.finish().replay();
      assertThat(droppedLines).hasSize(dropped);
      assertThat(outcome.mergedWatermark()).isEqualTo(Arrays.stream(latest).min().orElseThrow());
      assertThat(lateLines).isEqualTo(late);
      assertThat(outcome.fidelity().strategy("exact").late()).isEqualTo(late.size());
      assertThat(outcome.partitions().stream().mapToLong(p -> p.heldBackRecords()).sum())
          .isEqualTo(200);
    }
  }

  @Test
  void withTheGuardLateLinesGoByTheBatchsClockAsTheTableDoes() {
    Simulation replay = replay(STRICT.withMaxFutureSkew(ZERO), 3);
    replay.add(0, 150, 100, 0, 11); // Ahead of its own arrival, but not of its batch's.
    replay.add(0, 9999, 110, 0, 12);
    replay.add(0, 120, 200, 0, 13);
    replay.add(0, 130, 200, 0, 14);
    assertThat(replay.finish().replay().fidelity().strategy("per-record").late()).isEqualTo(2);
    assertThat(lateLines).containsExactly(13L, 14L);
  }

  @Test
  void theTimelineStaysSmallAndEven() {
    Simulation replay = replay(STRICT, 1000);
    for (int i = 0; i < 50_000; i++) {
      replay.add(0, i, NO_TIME, 0, i);
    }
    List<Timeline.Event> events = replay.finish().replay().timeline().events();
    assertThat(events).hasSize(1563);
    for (int i = 0; i < events.size(); i++) {
      assertThat(events.get(i).time()).isEqualTo(32L * i);
    }
  }

  @Test
  void openBatchesAreLimited() {
    Simulation replay =
        new Simulation(
            ReplayPlan.of(STRICT.withoutMaxFutureSkew(), Integer.MAX_VALUE),
            (line, time) -> {},
            (line, time) -> {});
    assertThatIllegalArgumentException()
        .isThrownBy(
            () -> {
              for (int i = 0; i <= 10_000_000; i++) {
                replay.add(0, i, NO_TIME, 0, i);
              }
            })
        .withMessageContaining("--batch-size");
  }
}
