package io.tidemark.core;

import static io.tidemark.core.EventTime.NO_TIME;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIndexOutOfBoundsException;

import io.tidemark.core.partition.PartitionStateManager;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.LongBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class TimeColumnTest {
  private final TimeColumn column = new TimeColumn();

  @Test
  void readsArrowsBitOrderFromThePositions() {
    LongBuffer values = LongBuffer.wrap(new long[] {1, 2, 3, 4, 5, 6}).position(1);
    ByteBuffer validity = ByteBuffer.wrap(new byte[] {0, 0b0100_0000, 0b0000_0001}).position(1);
    assertThat(times(column.wrap(values, 1, 4, validity, 6)))
        .containsExactly(3, NO_TIME, 5, NO_TIME);
    assertThat(column.readNulls(1, 3)[0]).isEqualTo(0b101);
    assertThat(times(column.wrap(values))).containsExactly(2, 3, 4, 5, 6);
    assertThat(column.readNulls(0, 5)[0]).isZero();
  }

  // Long enough in one buffer for it to get a view, which must not outlive the order or alignment.
  @Test
  void followsABufferThatIsReusedAndLeavesItAsItWas() {
    Random random = new Random(1);
    byte[] bytes = new byte[9000];
    random.nextBytes(bytes);
    ByteBuffer heap = ByteBuffer.wrap(bytes.clone(), 3, 8900).slice();
    for (ByteBuffer buffer : List.of(heap, ByteBuffer.allocateDirect(8900).put(0, heap, 0, 8900))) {
      for (int batch = 0; batch < 1200; batch++) {
        int phase = batch / 300;
        int length = random.nextInt(batch % 50 == 0 ? 1050 : 24);
        int position = 8 * random.nextInt(50) + phase / 2 * 5;
        ByteOrder order = phase % 3 == 0 ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN;
        buffer.clear().limit(position + 8 * length).position(position).mark().order(order);
        long[] expected = new long[length];
        Arrays.setAll(expected, i -> buffer.getLong(position + 8 * i));

        assertThat(times(column.wrap(buffer))).isEqualTo(expected);

        assertThat(buffer.toString())
            .contains("pos=" + position + " lim=" + (position + 8 * length));
        assertThat(buffer.reset().order()).isEqualTo(order);
      }
      assertThat(buffer.clear()).isEqualTo(ByteBuffer.wrap(bytes, 3, 8900));
    }
  }

  @Test
  void refusesWhatIsTooShortAndKeepsItsBatch() {
    column.wrap(LongBuffer.wrap(new long[] {7}));
    ByteBuffer values = ByteBuffer.allocate(90).position(1).limit(80);
    LongBuffer longs = LongBuffer.allocate(12).position(1).limit(10);
    for (int[] slice :
        new int[][] {{0, 10}, {9, 1}, {-1, 1}, {0, -1}, {1 << 29, 1}, {2, Integer.MAX_VALUE}}) {
      assertThatIndexOutOfBoundsException()
          .isThrownBy(() -> column.wrap(values, slice[0], slice[1]))
          .withMessageContaining("buffer holds 9 times");
      assertThatIndexOutOfBoundsException()
          .isThrownBy(() -> column.wrap(longs, slice[0], slice[1]));
    }
    ByteBuffer validity = ByteBuffer.allocate(9).position(1).limit(3);
    for (long bitOffset : new long[] {8, -1, Long.MAX_VALUE}) {
      assertThatIndexOutOfBoundsException()
          .isThrownBy(() -> column.wrap(values, 0, 9, validity, bitOffset))
          .withMessageContaining("bitmap holds 16 bits");
    }
    assertThatIllegalArgumentException().isThrownBy(() -> column.wrap(values));
    assertThat(times(column)).containsExactly(7);
    assertThat(times(column.wrap(values, 0, 9, validity, 7))).containsOnly(NO_TIME).hasSize(9);
  }

  @Test
  void aStrategyThatKnowsOnlyArraysGetsTheColumnAsOneBatch() {
    List<Integer> lengths = new ArrayList<>();
    BatchStrategy arraysOnly = (times, offset, length, result) -> lengths.add(length);
    arraysOnly.process(column.wrap(LongBuffer.allocate(5000)), new BatchResult());
    arraysOnly.process(column.wrap(ByteBuffer.allocate(0)), new BatchResult());
    assertThat(lengths).containsExactly(5000, 0);
  }

  @Test
  void aPartitionCountsAColumn() {
    WatermarkConfig config = WatermarkConfig.defaults().withLatePolicy(LatePolicy.DROP);
    var partition = new PartitionStateManager(0, config, PerRecordStrategy::new);
    LongBuffer values = LongBuffer.wrap(new long[] {100_000, 1, 2});
    column.wrap(values, 0, 3, ByteBuffer.wrap(new byte[] {0b101}), 0);
    assertThat(partition.processBatch(column).nextLate(0)).isEqualTo(2);
    assertThat(partition.metrics().processed()).isEqualTo(2);
  }

  private static long[] times(TimeColumn column) {
    return Arrays.copyOf(column.readTimes(0, column.size()), column.size());
  }
}
