package io.tidemark.strategies.exact;

import static org.assertj.core.api.Assertions.assertThat;

import io.tidemark.strategies.kernel.Kernels;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The edges of a skim's end, which random streams seldom reach. */
class SkimTest {
  private static final long STEP = 100;

  // Records exactly minAdvance apart, so that none is a jump.
  private final long[] times = LongStream.range(0, 200).map(i -> STEP * i).toArray();

  @ParameterizedTest
  @ValueSource(longs = {0, 60_000})
  void aJumpIsMoreThanMinAdvanceAboveEveryRecordBeforeIt(long bound) {
    assertThat(jump(bound, Long.MAX_VALUE)).isZero();
    times[190]++;
    assertThat(jump(bound, Long.MAX_VALUE)).isEqualTo(190);
    times[100] = times[189] + 1;
    assertThat(jump(bound, Long.MAX_VALUE)).isZero();
  }

  @ParameterizedTest
  @ValueSource(longs = {0, 60_000})
  void theJumpItselfIsNotAboveTheLimit(long bound) {
    times[190]++;
    assertThat(jump(bound, times[190])).isEqualTo(190);
    assertThat(jump(bound, times[190] - 1)).isZero();
  }

  private int jump(long bound, long limit) {
    return new Skim(bound, STEP).toJump(Kernels.SCALAR, times, 0, times.length, STEP, limit);
  }
}
