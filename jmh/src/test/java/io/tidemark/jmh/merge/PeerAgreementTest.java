package io.tidemark.jmh.merge;

import static io.tidemark.core.EventTime.NO_TIME;
import static org.apache.flink.streaming.runtime.watermarkstatus.WatermarkStatus.ACTIVE;
import static org.apache.flink.streaming.runtime.watermarkstatus.WatermarkStatus.IDLE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;

import com.hazelcast.jet.impl.execution.WatermarkCoalescer;
import io.tidemark.core.merge.BufferedWatermarks;
import io.tidemark.core.merge.WatermarkMerger;
import io.tidemark.strategies.merge.TournamentMerger;
import java.util.Arrays;
import java.util.Random;
import org.apache.flink.streaming.runtime.watermarkstatus.WatermarkStatus;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** Both mergers beside the real classes of Flink and Jet. */
@ParameterizedClass
@ValueSource(strings = {"buffered", "tournament"})
class PeerAgreementTest {
  private static final int RUNS = 300;
  private static final int STEPS = 300;

  private final String name;

  PeerAgreementTest(String name) {
    this.name = name;
  }

  private WatermarkMerger<Integer> merger(int inputs) {
    return name.equals("buffered")
        ? BufferedWatermarks.withIds(MergeSubject.ids(inputs))
        : TournamentMerger.withIds(MergeSubject.ids(inputs));
  }

  @Test
  void agreesWithJetOnRisingWatermarksWithIdleness() {
    int emittedWhileIdle = 0;
    for (int seed = 0; seed < RUNS; seed++) {
      Random random = new Random(seed);
      int inputs = 1 + random.nextInt(9);
      WatermarkMerger<Integer> ours = merger(inputs);
      WatermarkCoalescer jet = WatermarkCoalescer.create(inputs);
      long[] latest = random.longs(inputs, -50, 50).toArray();
      for (int step = 0; step < STEPS; step++) {
        int input = random.nextInt(inputs);
        String where = "seed " + seed + ", step " + step;
        if (random.nextInt(3) == 0) {
          long expected = jet.observeWm(input, WatermarkCoalescer.IDLE_MESSAGE_TIME);
          assertEquals(expected, ours.markIdle(input), where);
          emittedWhileIdle += ours.isIdle() && expected != NO_TIME ? 1 : 0;
        } else {
          latest[input] += 1 + random.nextInt(20);
          assertEquals(
              jet.observeWm(input, latest[input]),
              ours.handleWatermark(input, latest[input]),
              where);
        }
      }
    }
    assertThat(emittedWhileIdle).isGreaterThan(100);
  }

  @Test
  void agreesWithFlinkWhileInputsReturnMarkedAndNotBehind() throws Exception {
    int returns = 0;
    for (int seed = 0; seed < RUNS; seed++) {
      Random random = new Random(seed);
      int inputs = 1 + random.nextInt(9);
      WatermarkMerger<Integer> ours = merger(inputs);
      IdlingValve flink = new IdlingValve(inputs);
      long[] latest = new long[inputs];
      Arrays.fill(latest, NO_TIME);
      boolean[] idle = new boolean[inputs];
      for (int step = 0; step < STEPS; step++) {
        int input = random.nextInt(inputs);
        String where = "seed " + seed + ", step " + step;
        if (idle[input]) {
          if (latest[input] >= ours.currentWatermark()) {
            idle[input] = false;
            returns++;
            assertEquals(flink.mark(input, ACTIVE), ours.markActive(input), where);
          }
        } else if (random.nextInt(8) == 0) {
          idle[input] = true;
          assertEquals(flink.mark(input, IDLE), ours.markIdle(input), where);
        } else {
          long watermark = (long) step + random.nextInt(60); // Some repeat, and some fall.
          latest[input] = Math.max(latest[input], watermark);
          assertEquals(
              flink.accept(input, watermark), ours.handleWatermark(input, watermark), where);
        }
        assertEquals(flink.isIdle(), ours.isIdle(), where);
      }
    }
    assertThat(returns).isGreaterThan(1000);
  }

  @Test
  void flinkDoesNotWaitForAnInputThatReturnsBehind() throws Exception {
    WatermarkMerger<Integer> ours = merger(2);
    IdlingValve flink = new IdlingValve(2);
    assertEquals(flink.mark(0, IDLE), ours.markIdle(0));
    assertEquals(flink.accept(1, 10), ours.handleWatermark(1, 10));
    assertEquals(flink.mark(0, ACTIVE), ours.markActive(0));

    assertThat(flink.accept(1, 20)).isEqualTo(20);
    assertThat(ours.handleWatermark(1, 20)).isEqualTo(NO_TIME);
  }

  @Test
  void flinkIgnoresTheWatermarkOfAnIdleInput() throws Exception {
    WatermarkMerger<Integer> ours = merger(1);
    IdlingValve flink = new IdlingValve(1);
    assertEquals(flink.mark(0, IDLE), ours.markIdle(0));

    assertThat(flink.accept(0, 10)).isEqualTo(NO_TIME);
    assertThat(ours.handleWatermark(0, 10)).isEqualTo(10);
  }

  private static final class IdlingValve extends FlinkValve {
    private boolean idle;

    IdlingValve(int inputs) {
      super(inputs);
    }

    /** Takes a change of idleness, and returns the watermark emitted or {@code NO_TIME}. */
    long mark(int input, WatermarkStatus status) throws Exception {
      emitted = NO_TIME;
      valve.inputWatermarkStatus(status, input, this);
      return emitted;
    }

    boolean isIdle() {
      return idle;
    }

    @Override
    public void emitWatermarkStatus(WatermarkStatus status) {
      idle = status.isIdle();
    }
  }
}
