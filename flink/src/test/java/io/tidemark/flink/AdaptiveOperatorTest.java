package io.tidemark.flink;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import io.tidemark.simulator.workload.DriftingWorkload;
import io.tidemark.strategies.Strategies;
import io.tidemark.strategies.StrategySettings;
import java.util.Arrays;
import java.util.List;
import org.apache.flink.runtime.checkpoint.OperatorSubtaskState;
import org.junit.jupiter.api.Test;

class AdaptiveOperatorTest {
  private static final BatchWatermarks<Long> SPEC =
      Subtask.spec(Subtask.CONFIG.withMaxLateness(ofSeconds(60)))
          .withStrategy(Strategies.ADAPTIVE, StrategySettings.defaults().withLateShare(0.05));

  @Test
  void aRestoredSubtaskGoesOnWithTheBoundThatItHadLearnt() throws Exception {
    long[] times = DriftingWorkload.CONSTANT_DELAY.generate(2000, 3).times();
    long[] rest = Arrays.copyOfRange(times, 1003, times.length);
    OperatorSubtaskState state;
    List<Long> lateAfter;
    List<String> outputAfter;
    try (Subtask unbroken = Subtask.start(SPEC)) {
      int lateBefore = unbroken.batch(Arrays.copyOf(times, 1003)).late().size();
      state = unbroken.snapshot(1, 1);
      unbroken.drain();
      List<Long> late = unbroken.batch(rest).late();
      assertThat(late).hasSizeBetween(50, 100);
      lateAfter = late.subList(lateBefore, late.size());
      outputAfter = unbroken.drain();
    }
    try (Subtask restored = Subtask.start(SPEC, 1, 0, state)) {
      restored.drain();
      assertThat(restored.batch(rest).late()).isEqualTo(lateAfter);
      assertThat(restored.drain()).isEqualTo(outputAfter);
    }
  }
}
