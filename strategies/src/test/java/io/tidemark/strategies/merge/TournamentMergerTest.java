package io.tidemark.strategies.merge;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import io.tidemark.core.merge.MergerContract;
import io.tidemark.core.merge.WatermarkMerger;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TournamentMergerTest extends MergerContract {
  @Override
  protected WatermarkMerger<String> withIds(List<String> ids) {
    return TournamentMerger.withIds(ids);
  }

  private static List<String> ids(int count) {
    return IntStream.range(0, count).mapToObj(n -> "in" + n).toList();
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5, 16, 17, 128, 1000, 4097})
  void treesOfEveryHeightFindTheLeast(int inputs) {
    WatermarkMerger<String> merger = withIds(ids(inputs));
    long[] latest = new long[inputs];
    for (int slot = 0; slot < inputs; slot++) {
      merger.handleWatermarkAt(slot, 0);
    }
    Random random = new Random(inputs);
    for (int step = 0; step < 2 * inputs + 500; step++) {
      int slot = step % 2 == 0 ? random.nextInt(inputs) : merger.slotOf(merger.holdingBack().get());
      latest[slot] += 1 + random.nextInt(1000);
      merger.handleWatermarkAt(slot, latest[slot]);
      assertThat(merger.currentWatermark()).isEqualTo(Arrays.stream(latest).min().getAsLong());
    }
  }

  @Test
  void matchesDoNotWrapBetweenTheEndsOfTheRange() {
    MinTree tree = new MinTree();
    while (tree.capacity() < 64) {
      tree.grow();
    }
    long[] leaves = new long[64];
    Arrays.fill(leaves, MinTree.ABSENT);
    Random random = new Random(2);
    for (int step = 0; step < 5000; step++) {
      int leaf = random.nextInt(64);
      leaves[leaf] = random.nextInt(8) == 0 ? random.nextLong() : MinTree.ABSENT;
      assertThat(tree.set(leaf, leaves[leaf])).isEqualTo(Arrays.stream(leaves).min().getAsLong());
    }
  }

  @Test
  void watermarksAndIdlenessAllocateNothing() {
    List<String> ids = ids(300);
    WatermarkMerger<String> merger = withIds(ids);
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    int rounds = 50_000;
    long before = threads.getCurrentThreadAllocatedBytes();
    for (int round = 0; round < rounds; round++) {
      String id = ids.get(round % 300);
      merger.markIdle(id);
      merger.markActive(id);
      merger.handleWatermark(id, 2L * round);
      merger.handleWatermarkAt(round % 300, 2L * round + 1);
    }
    assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(rounds);
  }
}
