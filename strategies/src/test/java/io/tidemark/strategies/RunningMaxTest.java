package io.tidemark.strategies;

import static io.tidemark.core.EventTime.NO_TIME;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.tidemark.strategies.kernel.RunningMax;
import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.LongStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("kernel")
class RunningMaxTest {
  private static final long BOUND = 200;
  private static final long PAGE = 1L << 31;

  @BeforeEach
  void needsVectors() {
    assumeTrue(KernelChoice.VECTOR.isAvailable());
  }

  @Test
  void takesEveryLengthAroundAVectorAndAMask() {
    for (int length = 16; length < 140; length++) {
      long[] times = LongStream.range(0, length).map(i -> 60 * i - i % 3 * 160).toArray();
      assertScans(times, 1000, -60);
    }
  }

  /** Each of these has a low half that the narrow loop would misread. */
  @Test
  void aRecordFromAnotherPageMisleadsItNowhere() {
    long[] distances = {PAGE - 5000, PAGE, 2 * PAGE - 5000, 2 * PAGE, 2 * PAGE + 5000};
    for (long start : new long[] {800 * PAGE + 9000, 801 * PAGE + 9000, -800 * PAGE - 9000}) {
      long[] odd =
          LongStream.concat(
                  LongStream.of(distances).flatMap(far -> LongStream.of(start - far, start + far)),
                  LongStream.of(NO_TIME, start + 5000 + Long.MIN_VALUE, Long.MAX_VALUE))
              .toArray();
      for (long time : odd) {
        for (int place : new int[] {0, 1, 3, 7, 8, 17, 22}) {
          long[] times = LongStream.range(0, 24).map(i -> start + 60 * i).toArray();
          times[place] = time;
          assertScans(times, 0, start);
        }
      }
    }
  }

  @Test
  void aStreamMayCrossIntoTheNextPage() {
    for (long edge : new long[] {0, 800 * PAGE, 801 * PAGE}) {
      for (int before = 0; before < 24; before++) {
        long start = edge - 60L * before;
        assertScans(LongStream.range(0, 24).map(i -> 60 * i - i % 3 * 160).toArray(), start, start);
      }
    }
  }

  private static void assertScans(long[] offsets, long shift, long seed) {
    int count = offsets.length;
    long[] times = new long[count + 20];
    Arrays.fill(times, Long.MAX_VALUE);
    long[] maxima = new long[count];
    for (int i = 0; i < count; i++) {
      times[10 + i] = offsets[i] + shift;
      maxima[i] = Math.max(i == 0 ? seed : maxima[i - 1], times[10 + i]);
    }
    for (boolean keep : new boolean[] {false, true}) {
      RunningMax scanner = KernelChoice.VECTOR.resolve().newRunningMax();
      long[] workspace = new long[RunningMax.WORKSPACE];
      long[] masks = new long[(count + 63) / 64];
      Arrays.fill(workspace, -1);
      Arrays.fill(masks, -1);

      long max = scanner.scan(times, 10, 10 + count, seed, BOUND, keep, workspace, masks);

      assertThat(max).isEqualTo(maxima[count - 1]);
      assertThat(BitSet.valueOf(masks)).isEqualTo(behind(times, maxima, BOUND));
      if (keep) {
        assertThat(Arrays.copyOf(workspace, count)).isEqualTo(maxima);
        scanner.rescan(times, 10, 10 + count, 99, workspace, masks);
        assertThat(BitSet.valueOf(masks)).isEqualTo(behind(times, maxima, 99));
      }
    }
  }

  private static BitSet behind(long[] times, long[] maxima, long bound) {
    BitSet behind = new BitSet();
    for (int i = 0; i < maxima.length; i++) {
      behind.set(i, times[10 + i] != NO_TIME && times[10 + i] < maxima[i] - bound);
    }
    return behind;
  }
}
