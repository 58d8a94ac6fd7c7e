package io.tidemark.simulator;

import static io.tidemark.core.EventTime.NO_TIME;
import static io.tidemark.simulator.Simulated.bound;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tidemark.core.block.Records;
import io.tidemark.simulator.Outcome.HeldBack;
import io.tidemark.simulator.Simulated.Sent;
import io.tidemark.simulator.engine.Engine;
import io.tidemark.simulator.engine.Job;
import io.tidemark.simulator.fidelity.Fidelity;
import io.tidemark.simulator.fidelity.FidelityMeter;
import io.tidemark.simulator.window.FixedWindows;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class PartitionsTest {
  private static final Job TENS = Job.of(Engine.TIDEMARK, FixedWindows.tumbling(10));

  @Test
  void saysWhoHeldTheMergedWatermarkBack() {
    List<Sent> trace =
        List.of(
            new Sent(0, 100, 1000, 0),
            new Sent(0, 50, 1002, 0), // Late, but no window has closed while partition 1 is silent.
            new Sent(1, 120, 1007, 0),
            new Sent(1, 95, 1010, 0),
            new Sent(0, 150, 1030, 0),
            new Sent(0, 125, 1031, 0));
    Simulated found = Simulated.of(trace, bound(0), TENS);
    assertThat(found.engine().heldBack()).containsExactly(new HeldBack(23, 2), new HeldBack(8, 4));
    assertThat(found.engine().watermark()).isEqualTo(120);
    assertThat(found.dropped()).containsExactly(3L);
    assertThat(found.late()).containsExactly(1L, 3L, 5L);
    assertThat(fidelity(trace, 2).partitions())
        .containsExactly(new Fidelity.Partition(4, 2, 50, 2), new Fidelity.Partition(2, 1, 25, 1));
  }

  @Test
  void agreesWithAPlainModel() {
    Random random = new Random(5);
    for (int round = 0; round < 100; round++) {
      long[] latest = new long[1 + random.nextInt(5)];
      Arrays.fill(latest, NO_TIME);
      List<Sent> trace = new ArrayList<>();
      List<Long> late = new ArrayList<>();
      int dropped = 0;
      for (int i = 0; i < 200; i++) {
        int partition = random.nextInt(Math.min(latest.length, 1 + i / 10));
        long time = (long) i - random.nextInt(40);
        trace.add(new Sent(partition, time, NO_TIME, 0));
        dropped +=
            Math.floorDiv(time, 10) * 10 + 10 <= Arrays.stream(latest).min().orElseThrow() ? 1 : 0;
        if (time < latest[partition]) {
          late.add((long) i);
        }
        latest[partition] = Math.max(latest[partition], time);
      }
      Simulated found = Simulated.of(trace, bound(0), TENS);
      assertThat(found.dropped()).hasSize(dropped);
      assertThat(found.engine().watermark()).isEqualTo(Arrays.stream(latest).min().orElseThrow());
      assertThat(found.late()).isEqualTo(late);
      assertThat(fidelity(trace, 1 + random.nextInt(20)).strategy("exact").late())
          .isEqualTo(late.size());
      assertThat(found.engine().heldBack().stream().mapToLong(HeldBack::records).sum())
          .isEqualTo(200);
    }
  }

  @Test
  void oneWithNoRecordHoldsBackTheEnginesThatWaitForIt() {
    Records oneOfTwo =
        Records.of(
            10,
            2,
            (block, i) -> block.add(0, i == 8 ? 1500 : 1000L * (i + 1), 1000L * (i + 1), 0, i, i));
    Outcome alone = Simulation.run(oneOfTwo, Job.reference(bound(0), 4));
    assertThat(alone.watermark()).isEqualTo(NO_TIME);
    assertThat(alone.heldBack().get(1)).isEqualTo(new HeldBack(9000, 10));

    Function<Engine, Job> on =
        engine -> Job.of(engine, FixedWindows.tumbling(1000)).withConfig(bound(0));
    assertThat(Engine.values())
        .extracting(engine -> Simulation.run(oneOfTwo, on.apply(engine)).dropped())
        .containsExactly(0L, 0L, 1L, 1L);
    assertThat(
            Simulation.run(oneOfTwo, on.apply(Engine.FLINK).withIdleTimeoutMillis(3000)).dropped())
        .isOne();
  }

  @Test
  void theTimelineStaysSmallAndEven() {
    Records records = Records.of(LongStream.range(0, 50_000).toArray());
    List<Timeline.Event> events = Simulation.run(records, TENS).timeline().events();
    assertThat(events).hasSize(1563);
    for (int i = 0; i < events.size(); i++) {
      assertThat(events.get(i).time()).isEqualTo(32L * i);
    }
  }

  @Test
  void openBatchesAreLimited() {
    Records many = Records.of(10_000_001, 1, (block, i) -> block.add(0, i, NO_TIME, 0, i, i));
    assertThatThrownBy(
            () ->
                FidelityMeter.measure(
                    many, bound(0).withoutMaxFutureSkew(), Integer.MAX_VALUE, Map.of()))
        .hasMessageContaining("--batch-size");
  }

  private static Fidelity fidelity(List<Sent> trace, int batchSize) {
    return FidelityMeter.measure(
        Simulated.records(trace), bound(0), batchSize, FidelityMeter.registry());
  }
}
