package io.tidemark.strategies;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.util.Arrays;
import java.util.Random;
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
  void givesTheDepthAndTheMaskOfABlock(Kernel kernel) {
    Random random = new Random(5);
    for (int round = 0; round < 500; round++) {
      long[] times = random.longs(Kernel.BLOCK + 9, 0, 40).map(k -> 1000 - (1L << k)).toArray();
      int from = random.nextInt(10);
      long watermark = times[random.nextInt(times.length)];
      long depth = 0;
      long below = 0;
      for (int k = 0; k < Kernel.BLOCK; k++) {
        depth |= 1000 - times[from + k];
        below |= times[from + k] < watermark ? 1L << k : 0;
      }
      assertThat(kernel.depth(times, from, 1000)).isEqualTo(depth);
      assertThat(kernel.below(times, from, watermark)).isEqualTo(below);
    }
  }
}
