package io.tidemark.core.partition;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.List;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HashRouterTest {
  @ParameterizedTest
  @ValueSource(ints = {1, -1, 8, 1 << 16})
  void evenlySpacedKeysSpreadEvenly(int stride) {
    HashRouter router = new HashRouter(8);
    int[] counts = new int[router.partitions()];
    for (int i = 0; i < 8000; i++) {
      counts[router.partitionOf(i * stride)]++;
    }
    assertThat(IntStream.of(counts)).allSatisfy(count -> assertThat(count).isBetween(850, 1150));
  }

  @Test
  void aKeyKeepsItsPartitionFromReleaseToRelease() {
    // The upper 16 bits of MurmurHash3's finalizer.
    HashRouter router = new HashRouter(1 << 16);
    assertThat(router.partitionOf(1)).isEqualTo(0x514e);
    assertThat(router.partitionOf(-1)).isEqualTo(0x81f1);
  }

  @Test
  void equalArraysMeetOnePartitionAndOthersSpread() {
    HashRouter router = new HashRouter(64);
    List<IntFunction<Object>> kinds =
        List.of(
            i -> new byte[] {1, (byte) i},
            i -> new long[] {i},
            i -> new String[] {"user", "" + i},
            i -> new int[][] {{i}, {2}});
    for (IntFunction<Object> key : kinds) {
      Supplier<int[]> routes =
          () -> IntStream.range(0, 100).map(i -> router.partitionOf(key.apply(i))).toArray();
      assertThat(routes.get()).isEqualTo(routes.get());
      assertThat(IntStream.of(routes.get()).distinct()).hasSizeGreaterThan(32);
    }
  }

  @Test
  void thereMustBeAPartition() {
    assertThat(new HashRouter(1).partitionOf(Integer.MIN_VALUE)).isZero();
    assertThatIllegalArgumentException()
        .isThrownBy(() -> new HashRouter(0))
        .withMessageContaining("partitions");
  }
}
