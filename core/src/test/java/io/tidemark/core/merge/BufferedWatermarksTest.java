package io.tidemark.core.merge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class BufferedWatermarksTest extends MergerContract {
  @Override
  protected WatermarkMerger<String> withIds(List<String> ids) {
    return BufferedWatermarks.withIds(ids);
  }

  @Test
  void stagingStopsAt1024ByDefault() {
    BufferedWatermarks<String> merger = BufferedWatermarks.withIds(List.of("busy", "stalled"));
    for (int watermark = 0; watermark < 2000; watermark++) {
      merger.handleWatermark("busy", watermark);
    }
    assertThat(merger.stagedCount("busy")).isEqualTo(1024);
    assertThat(merger.handleWatermark("stalled", 5000)).isEqualTo(1999);
    assertThat(merger.stagedCount("busy")).isZero();
  }

  @Test
  void emittingByArithmeticIsEmittingAcrossTheWholeRange() {
    long[] values = {Long.MIN_VALUE, Long.MIN_VALUE + 1, -2, -1, 0, 1, 5, Long.MAX_VALUE};
    for (long first : values) {
      for (long second : values) {
        AbstractMerger<String> merger = BufferedWatermarks.withIds(List.of());
        merger.emit(first);
        assertThat(merger.emitWithoutJump(second))
            .isEqualTo(second > first ? second : Long.MIN_VALUE);
        assertThat(merger.currentWatermark()).isEqualTo(Math.max(first, second));
      }
    }
  }

  @Test
  void aCapBelowOneIsRefused() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> BufferedWatermarks.withIds(List.of("a"), 0))
        .withMessageContaining("stagingCap");
  }

  @Test
  void theCapDiscardsTheOldestStaged() {
    InputBuffer buffer = new InputBuffer(0, 11);
    Deque<Long> expected = new ArrayDeque<>();
    Random random = new Random(1);
    for (long watermark = 0; watermark < 500; watermark++) {
      buffer.stage(watermark);
      buffer.stage(watermark);
      expected.add(watermark);
      if (expected.size() > 11) {
        expected.remove();
      }
      if (random.nextInt(3) > 0) {
        buffer.promote();
        assertThat(buffer.oldest()).isEqualTo(expected.remove());
      }
      assertThat(buffer.stagedCount()).isEqualTo(expected.size());
    }
  }
}
