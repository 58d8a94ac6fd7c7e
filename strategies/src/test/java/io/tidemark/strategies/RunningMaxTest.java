package io.tidemark.strategies;

import static io.tidemark.core.EventTime.NO_TIME;
import static io.tidemark.strategies.kernel.RunningMax.FOUND;
import static io.tidemark.strategies.kernel.RunningMax.MARGIN;
import static io.tidemark.strategies.kernel.RunningMax.MAXIMA;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.tidemark.strategies.kernel.RunningMax;
import java.util.Arrays;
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
  void takesEveryLengthUpToAChunk() {
    for (int length = MARGIN; length <= 1024; length += length < 300 ? MARGIN : 15 * MARGIN) {
      long[] times =
          LongStream.range(0, length).map(i -> 1000 + 60 * i - (i % 7 == 6 ? 300 : 0)).toArray();
      assertThat(scansRightly(times, 940)).isTrue();
    }
  }

  /** Each of these has a low half that the loop would misread. */
  @Test
  void aRecordFromAnotherPageMisleadsItNowhere() {
    long[] distances = {PAGE - 5000, PAGE, 2 * PAGE - 5000, 2 * PAGE, 2 * PAGE + 5000};
    for (long start : new long[] {800 * PAGE + 9000, 801 * PAGE + 9000, -800 * PAGE - 9000}) {
      long[] odd =
          LongStream.concat(
                  LongStream.of(distances).flatMap(far -> LongStream.of(start - far, start + far)),
                  LongStream.of(NO_TIME, start + 5000 + Long.MIN_VALUE, Long.MAX_VALUE))
              .toArray();
      assertThat(scansRightly(LongStream.range(0, 24).map(i -> start + 60 * i).toArray(), start))
          .isTrue();
      for (long time : odd) {
        for (int place : new int[] {0, 1, 3, 7, 8, 17, 22}) {
          long[] times = LongStream.range(0, 24).map(i -> start + 60 * i).toArray();
          times[place] = time;
          scansRightly(times, start);
        }
      }
    }
  }

  @Test
  void aChunkThatCrossesIntoTheNextPageIsRefused() {
    for (long edge : new long[] {0, 800 * PAGE, 801 * PAGE}) {
      for (int before = 1; before < 22; before++) {
        long start = edge - 60L * before;
        assertThat(scansRightly(LongStream.range(0, 24).map(i -> start + 60 * i).toArray(), start))
            .isFalse();
      }
    }
  }

  /** Returns false if the scan refuses the chunk, and fails if it gives a wrong answer. */
  private static boolean scansRightly(long[] chunk, long seed) {
    int count = chunk.length;
    long[] times = new long[MARGIN + count];
    Arrays.fill(times, seed);
    System.arraycopy(chunk, 0, times, MARGIN, count);
    long[] maxima = times.clone();
    Arrays.parallelPrefix(maxima, Math::max);
    for (boolean keep : new boolean[] {false, true}) {
      long[] workspace = new long[RunningMax.WORKSPACE];
      Arrays.fill(workspace, -1);

      int found =
          KernelChoice.VECTOR
              .resolve()
              .runningMax()
              .scan(times, MARGIN, times.length, seed, BOUND, keep, workspace);

      if (found < 0) {
        return false;
      }
      int first = keep ? 0 : count - 1;
      assertThat(Arrays.copyOfRange(workspace, MAXIMA + first, MAXIMA + count))
          .isEqualTo(Arrays.copyOfRange(maxima, MARGIN + first, times.length));
      assertThat(Arrays.stream(workspace, FOUND, FOUND + found).sorted().toArray())
          .isEqualTo(
              LongStream.range(0, count)
                  .filter(
                      i ->
                          chunk[(int) i] != NO_TIME
                              && chunk[(int) i] < maxima[MARGIN + (int) i] - BOUND)
                  .toArray());
    }
    return true;
  }
}
