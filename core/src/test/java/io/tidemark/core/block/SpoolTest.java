package io.tidemark.core.block;

import static io.tidemark.core.EventTime.NO_TIME;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class SpoolTest {
  @Test
  void everyValueComesBackFromMemoryAndFromTheFile() {
    Random random = new Random(1);
    List<long[]> written = new ArrayList<>();
    try (SpillFile file = new SpillFile()) {
      Spool spool = new Spool(file);
      // Each width of a column, both ends of long, and more than is kept in memory.
      for (int page = 0; page < 260; page++) {
        Block block = new Block();
        long least = random.nextLong();
        for (int i = 0; i < (page % 7 == 0 ? 1 : Block.CAPACITY); i++) {
          long time = page % 65 == 0 ? least : least + (random.nextLong() >>> (page % 65 - 1));
          block.add(0, time, i % 2 == 0 ? NO_TIME : Long.MAX_VALUE, random.nextLong(), page, i);
        }
        written.add(values(block));
        spool.drain(block);
      }
      Iterator<long[]> expected = written.iterator();
      spool.forEach(block -> assertThat(Arrays.equals(values(block), expected.next())).isTrue());
      assertThat(expected).isExhausted();
    }
  }

  @Test
  void manyPartitionsAreMergedByArrival() {
    int count = 30_000;
    Records byPartition =
        Records.of(
            count, 3000, (block, i) -> block.add(i / 10, i, i % 10 * 3000L + i / 10, 0, i, i));
    try (SpillFile file = new SpillFile()) {
      Spool.Cursor merged = Spool.merge(byPartition, Spool.Cursor::arrival, file).cursor();
      for (int arrival = 0; arrival < count; arrival++) {
        assertThat(merged.next()).isTrue();
        assertThat(merged.arrival()).isEqualTo(arrival);
      }
      assertThat(merged.next()).isFalse();
    }
  }

  private static long[] values(Block block) {
    return Arrays.stream(block.columns)
        .flatMapToLong(column -> Arrays.stream(column, 0, block.size))
        .toArray();
  }
}
