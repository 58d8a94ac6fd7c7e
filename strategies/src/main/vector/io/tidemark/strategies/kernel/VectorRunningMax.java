package io.tidemark.strategies.kernel;

import static io.tidemark.core.EventTime.NO_TIME;
import static io.tidemark.strategies.kernel.Kernel.CHUNK;
import static io.tidemark.strategies.kernel.VectorKernel.LANES;
import static io.tidemark.strategies.kernel.VectorKernel.SPECIES;
import static jdk.incubator.vector.VectorOperators.LSHR;
import static jdk.incubator.vector.VectorOperators.OR;
import static jdk.incubator.vector.VectorOperators.XOR;

import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorMask;

/** The running maximum on the Vector API. */
final class VectorRunningMax implements RunningMax {
  /*
   * Loads that start 0, 1 ... LANES - 1 records back give each lane the maximum of its own record
   * and the LANES - 1 before it. The vector before covers all earlier ones, so one more vertical
   * maximum completes it, and nothing crosses lanes.
   *
   * AVX2 has a maximum for ints but none for longs. So the narrow loop takes it of each half of the
   * times apart, which is right while they share their top 33 bits: for 24 days of milliseconds at
   * a time. It checks that afterwards, and the wide loop takes what it cannot.
   *
   * Each lane shifts its verdicts into a word of its own, and 64 records later the lanes' words
   * interleave to one mask. They are stored every time: on JDK 17 a vector that lives across an
   * inner loop is boxed, and a branch would keep the loop from being unrolled.
   */

  private static final long TOP_BIT = Long.MIN_VALUE;
  private static final int LANE_WORDS = CHUNK;

  private final Backoff narrowBackoff = new Backoff();

  @Override
  public long quickSpan() {
    // 512 bits bring a maximum for longs.
    return LANES < 8 ? 1L << 31 : Long.MAX_VALUE;
  }

  @Override
  public long scan(
      long[] times,
      int from,
      int to,
      long seed,
      long bound,
      boolean keep,
      long[] workspace,
      long[] behind) {
    int count = to - from;
    int end = count - count % LANES;
    // The first vector's shifted loads would start before the chunk.
    scanEach(times, from, 0, LANES, seed, workspace);
    boolean narrow = shareTopBits(workspace[LANES - 1], times[to - 1]) && narrowBackoff.isDue();
    if (narrow) {
      narrow = scanNarrow(times, from, end, bound, keep, workspace);
      narrowBackoff.note(narrow);
    }
    if (!narrow) {
      scanWide(times, from, end, bound, workspace);
    }
    scanEach(times, from, end, count, workspace[end - 1], workspace);
    gather(times, from, count, bound, workspace, behind);
    return workspace[count - 1];
  }

  @Override
  public void rescan(long[] times, int from, int to, long bound, long[] workspace, long[] behind) {
    int count = to - from;
    LongVector pastBound = LongVector.broadcast(SPECIES, bound + 1);
    LongVector words = LongVector.zero(SPECIES);
    for (int i = LANES, end = count - count % LANES; i < end; i += LANES) {
      words = shiftIn(words, load(times, from + i), load(workspace, i).sub(pastBound));
      words.intoArray(workspace, LANE_WORDS + i);
    }
    gather(times, from, count, bound, workspace, behind);
  }

  private static void scanEach(
      long[] times, int from, int start, int end, long max, long[] workspace) {
    for (int i = start; i < end; i++) {
      max = Branchless.later(max, times[from + i]);
      workspace[i] = max;
    }
  }

  /** Returns whether its results are right. */
  private static boolean scanNarrow(
      long[] times, int from, int end, long bound, boolean keep, long[] workspace) {
    long seed = workspace[LANES - 1];
    IntVector max = LongVector.broadcast(SPECIES, seed).reinterpretAsInts();
    LongVector bounds = LongVector.broadcast(SPECIES, bound);
    LongVector topBit = LongVector.broadcast(SPECIES, TOP_BIT);
    LongVector words = LongVector.zero(SPECIES);
    // The loop sees the first vector only through shifted loads, so it is checked here.
    LongVector strays = load(times, from).lanewise(XOR, LongVector.broadcast(SPECIES, seed));
    for (int i = LANES; i < end; i += LANES) {
      LongVector time = load(times, from + i);
      IntVector window = time.reinterpretAsInts();
      if (LANES > 1) {
        window = window.max(load(times, from + i - 1).reinterpretAsInts());
      }
      if (LANES > 2) {
        window = window.max(narrowPair(times, from + i - 2));
      }
      if (LANES > 4) {
        window = window.max(narrowPair(times, from + i - 4).max(narrowPair(times, from + i - 6)));
      }
      max = max.max(window);
      if (keep) {
        max.reinterpretAsLongs().intoArray(workspace, i);
      }
      LongVector disorder = max.reinterpretAsLongs().sub(time);
      strays = strays.or(disorder);
      words = words.lanewise(LSHR, LANES).or(bounds.sub(disorder).and(topBit));
      words.intoArray(workspace, LANE_WORDS + i);
    }
    max.reinterpretAsLongs().intoArray(workspace, end - LANES);
    // Every maximum lies between these two. It has the low half of a record that is less than
    // 2^31 below it, so it is that record.
    return shareTopBits(seed, workspace[end - 1]) && strays.reduceLanes(OR) >>> 31 == 0;
  }

  private static void scanWide(long[] times, int from, int end, long bound, long[] workspace) {
    LongVector max = LongVector.broadcast(SPECIES, workspace[LANES - 1]);
    LongVector pastBound = LongVector.broadcast(SPECIES, bound + 1);
    LongVector words = LongVector.zero(SPECIES);
    for (int i = LANES; i < end; i += LANES) {
      LongVector time = load(times, from + i);
      LongVector window = time;
      if (LANES > 1) {
        window = window.max(load(times, from + i - 1));
      }
      if (LANES > 2) {
        window = window.max(widePair(times, from + i - 2));
      }
      if (LANES > 4) {
        window = window.max(widePair(times, from + i - 4).max(widePair(times, from + i - 6)));
      }
      max = max.max(window);
      max.intoArray(workspace, i);
      words = shiftIn(words, time, max.sub(pastBound));
      words.intoArray(workspace, LANE_WORDS + i);
    }
  }

  /** Adds a bit to each lane's word: whether its record is timed and at most {@code latest}. */
  private static LongVector shiftIn(LongVector words, LongVector time, LongVector latest) {
    // Less one, NO_TIME is the greatest time.
    VectorMask<Long> behind = time.sub(LongVector.broadcast(SPECIES, 1)).lt(latest);
    LongVector bits =
        LongVector.zero(SPECIES).blend(LongVector.broadcast(SPECIES, TOP_BIT), behind);
    return words.lanewise(LSHR, LANES).or(bits);
  }

  /** Joins the lanes' words into masks, and judges the records that no vector loop took. */
  private static void gather(
      long[] times, int from, int count, long bound, long[] workspace, long[] behind) {
    int end = count - count % LANES;
    int whole = end / Long.SIZE;
    for (int word = 0; word < whole; word++) {
      behind[word] = maskBefore(workspace, (word + 1) * Long.SIZE);
    }
    if (count % Long.SIZE != 0) {
      long vectors = end % Long.SIZE == 0 ? 0 : maskBefore(workspace, end) >>> -end;
      behind[whole] = vectors | maskOfEach(times, from, end, count, bound, workspace);
    }
    behind[0] |= maskOfEach(times, from, 0, LANES, bound, workspace);
  }

  /** Returns the verdicts on the 64 records before {@code end}. */
  private static long maskBefore(long[] workspace, int end) {
    long mask = 0;
    for (int back = 0; back < LANES; back++) {
      mask |= workspace[LANE_WORDS + end - 1 - back] >>> back;
    }
    return mask;
  }

  private static long maskOfEach(
      long[] times, int from, int start, int end, long bound, long[] workspace) {
    long mask = 0;
    for (int i = start; i < end; i++) {
      if (times[from + i] < workspace[i] - bound && times[from + i] != NO_TIME) {
        mask |= 1L << i;
      }
    }
    return mask;
  }

  private static boolean shareTopBits(long a, long b) {
    return (a ^ b) >>> 31 == 0;
  }

  private static IntVector narrowPair(long[] times, int i) {
    return load(times, i).reinterpretAsInts().max(load(times, i - 1).reinterpretAsInts());
  }

  private static LongVector widePair(long[] times, int i) {
    return load(times, i).max(load(times, i - 1));
  }

  private static LongVector load(long[] times, int i) {
    return LongVector.fromArray(SPECIES, times, i);
  }
}
