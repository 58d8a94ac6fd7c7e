package io.tidemark.strategies;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import io.tidemark.core.BatchResult;
import io.tidemark.core.WatermarkManager;
import java.util.Arrays;
import java.util.stream.LongStream;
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
    Integer bits = Integer.getInteger(KernelChoice.WIDTH_PROPERTY);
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
        assertThat(judgeWith(kernel, ceiling, k, ceiling - (1L << 32))).isNegative();
        assertThat(judgeWith(kernel, ceiling, k, ceiling + 1)).isNegative();
        assertThat(judgeWith(kernel, ceiling, k, Long.MIN_VALUE)).isNegative();
      }
    }
  }

  /** No answer shows whether the walk uses the kernel, but all of its speed depends on it. */
  @Test
  void anOrderedBatchGoesThroughTheKernelBlockByBlock() {
    int[] blocks = {0};
    Kernel counting =
        new Kernel() {
          @Override
          public long judge(long[] times, int from, long watermark, long ceiling) {
            blocks[0]++;
            return new ScalarKernel().judge(times, from, watermark, ceiling);
          }

          @Override
          public long max(long[] times, int from, int to) {
            throw new AssertionError("exact needs no maximum");
          }

          @Override
          public int vectorBits() {
            return 0;
          }
        };
    WatermarkManager manager = WatermarkManager.withDefaults(0);
    new ExactStrategy(manager, counting)
        .process(LongStream.range(0, 1010).toArray(), 0, 1010, new BatchResult());
    // Ten stretches of 101 hold three blocks each, and the last ends with one that overlaps.
    assertThat(blocks[0]).isEqualTo(31);
  }

  @Test
  void takesOnlyLimitsAtWhichItsArithmeticIsExact() {
    assertThat(Kernel.canJudge(0, 0)).isTrue();
    assertThat(Kernel.canJudge(-5, (1L << 32) - 6)).isTrue();
    assertThat(Kernel.canJudge(-5, (1L << 32) - 5)).isFalse();
    assertThat(Kernel.canJudge(1, 0)).isFalse();
    assertThat(Kernel.canJudge(Long.MIN_VALUE + 1, Long.MIN_VALUE + 9)).isFalse();
    assertThat(Kernel.canJudge(Long.MAX_VALUE, Long.MIN_VALUE + 9)).isFalse();
  }

  /** Judges a block that is on time, with a span of 100, but for its k-th record. */
  private static long judgeWith(Kernel kernel, long ceiling, int k, long time) {
    long[] times = new long[Kernel.BLOCK + 4];
    Arrays.fill(times, Long.MIN_VALUE);
    Arrays.fill(times, 3, 3 + Kernel.BLOCK, ceiling - 3);
    times[3 + k] = time;
    return kernel.judge(times, 3, ceiling - 100, ceiling);
  }
}
