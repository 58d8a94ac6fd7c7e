package io.tidemark.workloads.replay;

import static io.tidemark.core.EventTime.NO_TIME;
import static java.time.Duration.ZERO;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.tidemark.core.WatermarkConfig;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class TraceReplayTest {
  private static final WatermarkConfig STRICT =
      WatermarkConfig.defaults().withMaxLateness(ZERO).withMinAdvance(ZERO);

  private final List<Long> lateLines = new ArrayList<>();

  private TraceReplay replay(WatermarkConfig config, int batchSize) {
    return new TraceReplay(
        config, batchSize, new WindowDrops(ofMillis(10)), (line, time) -> lateLines.add(line));
  }

  @Test
  void saysWhoHeldTheMergedWatermarkBack() {
    TraceReplay replay = replay(STRICT, 2);
    replay.add(0, 100, 1000, 1);
    replay.add(0, 50, 1002, 2); // Late, but no window has closed while partition 1 is silent.
    replay.add(1, 120, 1007, 3);
    replay.add(1, 95, 1010, 4);
    replay.add(0, 150, 1030, 5);
    replay.add(0, 125, 1031, 6);
    ReplayOutcome outcome = replay.finish();

    assertThat(outcome.partitions())
        .containsExactly(
            new ReplayOutcome.Partition(4, 2, 50, 2, 23, 2),
            new ReplayOutcome.Partition(2, 1, 25, 1, 8, 4));
    assertThat(outcome.mergedWatermark()).isEqualTo(120);
    assertThat(outcome.windowDropped()).hasValue(1);
    assertThat(lateLines).containsExactly(2L, 4L, 6L);
  }

  @Test
  void agreesWithAModelThatKnowsThePartitionsFromTheStart() {
    Random random = new Random(5);
    for (int round = 0; round < 100; round++) {
      lateLines.clear();
      long[] latest = new long[1 + random.nextInt(5)];
      Arrays.fill(latest, NO_TIME);
      TraceReplay replay = replay(STRICT, 1 + random.nextInt(20));
      List<Long> late = new ArrayList<>();
      long dropped = 0;
      for (int i = 0; i < 200; i++) {
        int partition = random.nextInt(Math.min(latest.length, 1 + i / 10));
        long time = (long) i - random.nextInt(40);
        replay.add(partition, time, NO_TIME, i);
        dropped +=
            Math.floorDiv(time, 10) * 10 + 10 <= Arrays.stream(latest).min().orElseThrow() ? 1 : 0;
        if (time < latest[partition]) {
          late.add((long) i);
        }
        latest[partition] = Math.max(latest[partition], time);
      }
      ReplayOutcome outcome = replay.finish();
      assertThat(outcome.windowDropped()).hasValue(dropped);
      assertThat(outcome.mergedWatermark()).isEqualTo(Arrays.stream(latest).min().orElseThrow());
      assertThat(lateLines).isEqualTo(late);
      assertThat(outcome.fidelity().strategy("exact").late()).isEqualTo(late.size());
      assertThat(outcome.partitions().stream().mapToLong(p -> p.heldBackRecords()).sum())
          .isEqualTo(200);
    }
  }

  @Test
  void withTheGuardLateLinesGoByTheBatchsClockAsTheTableDoes() {
    TraceReplay replay = replay(STRICT.withMaxFutureSkew(ZERO), 3);
    replay.add(0, 150, 100, 11); // Ahead of its own arrival, but not of its batch's.
    replay.add(0, 9999, 110, 12);
    replay.add(0, 120, 200, 13);
    replay.add(0, 130, 200, 14);
    assertThat(replay.finish().fidelity().strategy("per-record").late()).isEqualTo(2);
    assertThat(lateLines).containsExactly(13L, 14L);
  }

  @Test
  void theTimelineStaysSmallAndEven() {
    TraceReplay replay = replay(STRICT, 1000);
    for (int i = 0; i < 50_000; i++) {
      replay.add(0, i, NO_TIME, i);
    }
    List<Timeline.Event> events = replay.finish().timeline().events();
    assertThat(events).hasSize(1563);
    for (int i = 0; i < events.size(); i++) {
      assertThat(events.get(i).time()).isEqualTo(32L * i);
    }
  }

  @Test
  void openBatchesAreLimited() {
    TraceReplay replay =
        new TraceReplay(STRICT.withoutMaxFutureSkew(), Integer.MAX_VALUE, null, (line, time) -> {});
    assertThatIllegalArgumentException()
        .isThrownBy(
            () -> {
              for (int i = 0; i <= 10_000_000; i++) {
                replay.add(0, i, NO_TIME, i);
              }
            })
        .withMessageContaining("--batch-size");
  }
}
