package io.tidemark.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIndexOutOfBoundsException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.ByteBuffer;
import java.nio.ReadOnlyBufferException;
import java.util.BitSet;
import java.util.Random;
import java.util.function.IntPredicate;
import java.util.function.ToIntBiFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class VerdictMaskTest {
  private final Random random = new Random(1);
  private final BatchResult result = new BatchResult();

  @Test
  void writesEachRecordsBitAtAnyOffsetAndNoOther() {
    for (int size : new int[] {200, 0, 1, 7, 8, 63, 64, 65, 71, 128, 129}) {
      result.begin(size);
      IntStream.range(0, size).filter(i -> random.nextBoolean()).forEach(result::markLate);
      for (int offset : new int[] {0, 1, 5, 7, 8, 63, 67}) {
        assertWrites(offset, result::isLate, result::writeLateMask);
        for (LatePolicy policy : LatePolicy.values()) {
          assertWrites(
              offset,
              i -> policy != LatePolicy.DROP || !result.isLate(i),
              (bitmap, at) -> result.writeKeepMask(policy, bitmap, at));
        }
      }
    }
  }

  @Test
  void refusesABitmapThatCannotTakeThemAll() {
    result.begin(9);
    ByteBuffer bitmap = ByteBuffer.allocate(2);
    assertThatIndexOutOfBoundsException()
        .isThrownBy(() -> result.writeKeepMask(LatePolicy.DROP, bitmap, 8));
    assertThatThrownBy(() -> result.writeLateMask(bitmap.asReadOnlyBuffer(), 0))
        .isInstanceOf(ReadOnlyBufferException.class);
    assertThat(bitmap.array()).containsOnly(0);
  }

  @Test
  void unmarksOnlyWhatWasMarked() {
    result.begin(130);
    IntStream.of(1, 65, 66, 129).forEach(result::markLate);
    result.unmarkLate(64, 66, new long[] {0b1010, 0b10});
    assertThat(IntStream.range(0, 130).filter(result::isLate)).containsExactly(1, 66);
    assertThat(result.lateCount()).isEqualTo(2);
    assertThatIllegalArgumentException().isThrownBy(() -> result.unmarkLate(1, 1, new long[1]));
  }

  private void assertWrites(int offset, IntPredicate bit, ToIntBiFunction<ByteBuffer, Long> write) {
    int limit = 1 + (offset + result.size() + 7) / 8;
    byte[] bytes = new byte[limit + 1];
    random.nextBytes(bytes);
    BitSet expected = BitSet.valueOf(bytes);
    IntStream.range(0, result.size()).forEach(i -> expected.set(8 + offset + i, bit.test(i)));
    ByteBuffer bitmap = ByteBuffer.wrap(bytes).position(1).limit(limit);

    int set = write.applyAsInt(bitmap, (long) offset);

    assertThat(BitSet.valueOf(bytes)).isEqualTo(expected);
    assertThat(set).isEqualTo(IntStream.range(0, result.size()).filter(bit).count());
    assertThat(bitmap.position()).isEqualTo(1);
  }
}
