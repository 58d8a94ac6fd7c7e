package io.tidemark.jmh.subject;

import static org.assertj.core.api.Assertions.assertThat;

import io.tidemark.core.BatchResult;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

class FloorTest {
  @Test
  void readsEveryTimeOfTheSliceAndNoOther() {
    long[] times = new Random(1).longs(120).toArray();
    for (int length = 0; length < 110; length++) {
      Floor floor = new Floor();
      floor.process(times, 5, length, new BatchResult());
      assertThat(floor.checksum())
          .isEqualTo(Arrays.stream(times, 5, 5 + length).reduce(0, (a, b) -> a ^ b));
    }
  }
}
