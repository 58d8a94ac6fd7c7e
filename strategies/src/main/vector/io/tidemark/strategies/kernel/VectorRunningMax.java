package io.tidemark.strategies.kernel;

import static io.tidemark.strategies.kernel.Kernel.CHUNK;
import static io.tidemark.strategies.kernel.VectorKernel.LANES;
import static io.tidemark.strategies.kernel.VectorKernel.SPECIES;
import static jdk.incubator.vector.VectorOperators.LSHR;
import static jdk.incubator.vector.VectorOperators.OR;

import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.LongVector;

/** The running maximum on the Vector API. */
final class VectorRunningMax implements RunningMax {
  /*
   * Loads that start 0, 1 ... LANES - 1 records back give each lane the maximum of its own record
   * and the LANES - 1 before it. The vector before covers all earlier ones, so one more vertical
   * maximum completes it, and nothing crosses lanes.
   *
   * AVX2 has a maximum for ints but none for longs. So it is taken of each half of the times apart,
   * which is right while they share their top 33 bits: for 24 days of milliseconds at a time. That
   * is checked afterwards. Packing the times to 32 bits first was no faster, since reading them
   * then no longer overlaps the arithmetic.
   *
   * Each lane shifts its verdicts into a word of its own, which is full after a group of 64
   * vectors. A group is a call, since on JDK 17 a vector that lives across an inner loop is boxed.
   */

  private static final int GROUP = Long.SIZE * LANES;
  private static final int WORDS = MAXIMA + CHUNK;

  @Override
  public int scan(
      long[] times, int from, int to, long seed, long bound, boolean keep, long[] workspace) {
    int count = to - from;
    long strays = seed ^ times[to - 1];
    for (int back = 1; back <= LANES; back++) {
      workspace[MAXIMA - back] = seed;
      strays |= seed ^ times[from - back];
    }
    int words = 0;
    for (int start = 0; start < count && strays >>> 31 == 0; start += GROUP, words += LANES) {
      strays |=
          scanGroup(
              times, from, start, Math.min(count, start + GROUP), bound, keep, words, workspace);
    }
    // Every maximum lies between the seed and the last. It has the low half of a record that is
    // less than 2^31 below it, so it is that record.
    boolean right = strays >>> 31 == 0 && (seed ^ workspace[MAXIMA + count - 1]) >>> 31 == 0;
    return right ? list(words, count, workspace) : -1;
  }

  /** Returns the OR of the records' distances below the maximum. */
  private static long scanGroup(
      long[] times,
      int from,
      int start,
      int end,
      long bound,
      boolean keep,
      int word,
      long[] workspace) {
    IntVector max = load(workspace, MAXIMA + start - LANES).reinterpretAsInts();
    LongVector bounds = LongVector.broadcast(SPECIES, bound);
    LongVector words = LongVector.zero(SPECIES);
    LongVector all = words;
    for (int i = start; i < end; i += LANES) {
      LongVector time = load(times, from + i);
      IntVector window = time.reinterpretAsInts();
      if (LANES > 1) {
        window = window.max(load(times, from + i - 1).reinterpretAsInts());
      }
      if (LANES > 2) {
        window = window.max(pair(times, from + i - 2));
      }
      if (LANES > 4) {
        window = window.max(pair(times, from + i - 4).max(pair(times, from + i - 6)));
      }
      max = max.max(window);
      LongVector longs = max.reinterpretAsLongs();
      if (keep) {
        longs.intoArray(workspace, MAXIMA + i);
      }
      LongVector disorder = longs.sub(time);
      all = all.or(disorder);
      words = words.add(words).or(bounds.sub(disorder).lanewise(LSHR, 63));
    }
    max.reinterpretAsLongs().intoArray(workspace, MAXIMA + end - LANES);
    words.intoArray(workspace, WORDS + word);
    return all.reduceLanes(OR);
  }

  private static LongVector load(long[] array, int i) {
    return LongVector.fromArray(SPECIES, array, i);
  }

  private static IntVector pair(long[] times, int i) {
    return load(times, i).reinterpretAsInts().max(load(times, i - 1).reinterpretAsInts());
  }

  /** Lists the records whose bits are set, and returns how many there are, or -1 for too many. */
  private static int list(int words, int count, long[] workspace) {
    int next = FOUND;
    for (int word = 0; word < words; word++) {
      for (long bits = workspace[WORDS + word]; bits != 0; bits &= bits - 1) {
        if (next == FOUND + count / 4) {
          return -1;
        }
        int end = Math.min(count, (word & -LANES) * Long.SIZE + GROUP);
        workspace[next++] =
            end + (word & (LANES - 1)) - LANES * (Long.numberOfTrailingZeros(bits) + 1L);
      }
    }
    return next - FOUND;
  }
}
