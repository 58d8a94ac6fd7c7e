package io.tidemark.strategies;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import io.tidemark.strategies.kernel.Kernel;
import java.util.Arrays;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

@Tag("kernel")
class KernelTest {
  static Stream<Kernel> kernels() {
    return Harness.kernels().map(KernelChoice::resolve);
  }

  /** Without this, a vector kernel that failed to load would leave every other test green. */
  @Test
  void theKernelThatTheBuildAskedForRuns() {
    Integer bits = Integer.getInteger(Kernel.WIDTH_PROPERTY);
    assertThat(KernelChoice.SCALAR.vectorBits()).isZero();
    assertThat(KernelChoice.SCALAR.isAvailable()).isTrue();
    if (bits == null) {
      assertThat(KernelChoice.VECTOR.isAvailable()).isTrue();
      assertThat(KernelChoice.AUTO.vectorBits())
          .isEqualTo(KernelChoice.VECTOR.vectorBits())
          .isPositive();
    } else {
      assertThat(KernelChoice.AUTO.vectorBits()).isEqualTo(bits);
      assertThat(KernelChoice.VECTOR.isAvailable()).isEqualTo(bits > 0);
    }
    if (!KernelChoice.VECTOR.isAvailable()) {
      assertThatIllegalStateException()
          .isThrownBy(KernelChoice.VECTOR::resolve)
          .withMessageContaining("--add-modules jdk.incubator.vector");
    }
  }

  @ParameterizedTest
  @MethodSource("kernels")
  void findsTheGreatestTimeAtEveryPlaceOfEverySlice(Kernel kernel) {
    assertThat(kernel.max(new long[] {1, 2}, 1, 1)).isEqualTo(Long.MIN_VALUE);
    for (int length = 1; length < 100; length++) {
      for (int place = 0; place < length; place++) {
        long[] times = new long[length + 6];
        Arrays.fill(times, Long.MAX_VALUE);
        Arrays.fill(times, 3, 3 + length, -9);
        times[3 + place] = -5;
        assertThat(kernel.max(times, 3, 3 + length)).isEqualTo(-5);
      }
    }
  }

  @ParameterizedTest
  @MethodSource("kernels")
  void marksEachRecordOfABlockByItself(Kernel kernel) {
    for (long ceiling : new long[] {1000, -1000, Long.MAX_VALUE}) {
      for (int k = 0; k < Kernel.BLOCK; k++) {
        assertThat(judgeWith(kernel, ceiling, k, ceiling - 100)).isZero();
        assertThat(judgeWith(kernel, ceiling, k, ceiling - 101)).isEqualTo(1L << k);
        assertThat(judgeWith(kernel, ceiling, k, ceiling - (1L << 32) + 1)).isEqualTo(1L << k);
        assertThat(judgeWith(kernel, ceiling, k, ceiling - (1L << 32))).isIn(-1L, 1L << k);
        assertThat(judgeWith(kernel, ceiling, k, ceiling - (1L << 48))).isNegative();
        assertThat(judgeWith(kernel, ceiling, k, ceiling + 1)).isNegative();
        assertThat(judgeWith(kernel, ceiling, k, Long.MIN_VALUE)).isNegative();
      }
    }
  }

  @ParameterizedTest
  @MethodSource("kernels")
  void theFarTestTakesDaysOfNanoseconds(Kernel kernel) {
    long span = 60_000_000_000L;
    for (int k = 0; k < Kernel.BLOCK; k++) {
      long[] depths = {span, span + 1, (1L << 48) - 1, 1L << 48, -1, Long.MIN_VALUE + 1000};
      long[] masks = {0, 1L << k, 1L << k, -1, -1, -1};
      for (int i = 0; i < depths.length; i++) {
        assertThat(kernel.far().judge(block(1000, k, 1000 - depths[i]), 3, 1000 - span, 1000))
            .isEqualTo(masks[i]);
      }
    }
  }

  @ParameterizedTest
  @MethodSource("kernels")
  void theSlowerTestRefusesOnlyARecordAboveTheCeiling(Kernel kernel) {
    for (long ceiling : new long[] {1000, -1000, Long.MAX_VALUE - 1}) {
      for (int k = 0; k < Kernel.BLOCK; k++) {
        long[] times = {
          ceiling - 100, Long.MIN_VALUE, ceiling - 101, Long.MIN_VALUE + 1, ceiling + 1
        };
        long[] masks = {0, 0, 1L << k, 1L << k, -1};
        for (int i = 0; i < times.length; i++) {
          assertThat(kernel.judgeAtAnyDepth(block(ceiling, k, times[i]), 3, ceiling - 100, ceiling))
              .isEqualTo(masks[i]);
        }
      }
    }
  }

  @ParameterizedTest
  @MethodSource("kernels")
  void depthsAndGapsSeeEveryRecordOfTheSliceAndNoOther(Kernel kernel) {
    for (int length = Kernel.BLOCK; length < 80; length++) {
      for (int place = 0; place < length; place++) {
        long[] times = new long[length + 6];
        Arrays.fill(times, 2, 3 + length, 100);
        times[3 + place] = 96;
        assertThat(kernel.depths(times, 3, 3 + length, 101)).isEqualTo(5);
        Arrays.fill(times, 3 + place, 3 + length, 107);
        assertThat(kernel.gaps(times, 3, 3 + length)).isEqualTo(7);
      }
    }
  }

  @Test
  void takesOnlyLimitsAtWhichItsArithmeticIsExact() {
    assertThat(Kernel.canJudge(0, 0)).isTrue();
    assertThat(Kernel.canJudge(-5, Long.MAX_VALUE - 5)).isTrue();
    assertThat(Kernel.canJudge(-5, Long.MAX_VALUE - 4)).isFalse();
    assertThat(Kernel.canJudge(1, 0)).isFalse();
    assertThat(Kernel.canJudge(Long.MIN_VALUE + 1, Long.MIN_VALUE + 9)).isFalse();
    assertThat(Kernel.canJudge(Long.MAX_VALUE, Long.MIN_VALUE + 9)).isFalse();
  }

  /** Judges a block that is on time, with a span of 100, but for its k-th record. */
  private static long judgeWith(Kernel kernel, long ceiling, int k, long time) {
    return kernel.judge(block(ceiling, k, time), 3, ceiling - 100, ceiling);
  }

  private static long[] block(long ceiling, int k, long time) {
    long[] times = new long[Kernel.BLOCK + 4];
    Arrays.fill(times, Long.MIN_VALUE);
    Arrays.fill(times, 3, 3 + Kernel.BLOCK, ceiling - 3);
    times[3 + k] = time;
    return times;
  }
}
