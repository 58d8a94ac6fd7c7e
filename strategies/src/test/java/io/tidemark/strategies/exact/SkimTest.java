package io.tidemark.strategies.exact;

import static org.assertj.core.api.Assertions.assertThat;

import io.tidemark.strategies.kernel.ScalarKernel;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** The edges of a skim's end, which random streams seldom reach. */
class SkimTest {
  private static final long STEP = 100;

  // Records exactly minAdvance apart, so that none is a jump.
  private final long[] times = LongStream.range(0, 200).map(i -> STEP * i).toArray();

  @Test
  void aJumpIsMoreThanMinAdvance() {
    assertThat(jump(Long.MAX_VALUE - STEP)).isZero();
    times[190]++;
    assertThat(jump(Long.MAX_VALUE - STEP)).isEqualTo(190);
  }

  @Test
  void noRecordAboveTheLimitIsPassedOver() {
    times[190]++;
    assertThat(jump(times[189])).isEqualTo(190);
    assertThat(jump(times[189] - 1)).isZero();
  }

  private int jump(long limit) {
    return new Skim(new ScalarKernel(), 0, STEP).toJump(times, 0, times.length, STEP, limit);
  }
}
