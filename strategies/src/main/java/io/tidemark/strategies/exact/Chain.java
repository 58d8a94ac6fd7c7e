package io.tidemark.strategies.exact;

import static io.tidemark.core.EventTime.NO_TIME;
import static io.tidemark.strategies.exact.FastPaths.REFUSED;

import io.tidemark.core.BatchResult;
import io.tidemark.strategies.kernel.Backoff;
import io.tidemark.strategies.kernel.Branchless;
import io.tidemark.strategies.kernel.Kernel;

/** Judges a chunk record by record, with no branch on whether a record moves W. */
final class Chain {
  /*
   * The loop carries only the ceiling, through one comparison and one conditional move a record.
   * It notes what needs care and leaves that for later, since marking the result inside it was
   * markedly slower. A list of the few late records is the cheapest note. When many are late, the
   * branch to that list is mispredicted, and masks are cheaper.
   */

  private static final int MANY_LATE_ONE_IN = 16;

  private final Kernel kernel;
  private final long minAdvance;
  private final long span;
  private final Backoff maskBackoff = new Backoff();
  private boolean manyLate;
  private int listed;

  Chain(Kernel kernel, long maxLateness, long minAdvance) {
    this.kernel = kernel;
    this.minAdvance = minAdvance;
    this.span = maxLateness + minAdvance;
  }

  /**
   * Marks the late records of {@code times[from..to)}, and returns the ceiling after them. Marks
   * none and returns {@code REFUSED} if a time is above {@code limit}.
   *
   * @param limit at most {@code Long.MAX_VALUE} less the bound and minAdvance
   * @param first the index that {@code times[from]} has in the result
   */
  long judge(
      long[] times, int from, int to, long ceiling, long limit, int first, BatchResult result) {
    long[] notes = result.workspace(to - from);
    int before = result.lateCount();
    long raised = REFUSED;
    if (manyLate && maskBackoff.isDue()) {
      raised = followWithMasks(times, from, to, ceiling, notes);
      maskBackoff.note(raised != REFUSED);
    }
    boolean masked = raised != REFUSED;
    if (!masked) {
      raised = followWithList(times, from, to, ceiling, notes);
    }
    if (raised == REFUSED || (raised > limit && kernel.max(times, from, to) > limit)) {
      return REFUSED;
    }
    if (masked) {
      for (int k = 0; k * Long.SIZE < to - from; k++) {
        result.markLate(first + k * Long.SIZE, notes[k]);
      }
    } else {
      markListed(times, notes, 0, listed, first - from, result);
    }
    manyLate = areMany(result.lateCount() - before, to - from);
    return raised;
  }

  /** Returns whether the last chunk that it took had so many late records as to slow it. */
  boolean expectsManyLate() {
    return manyLate;
  }

  private long followWithList(long[] times, int from, int to, long ceiling, long[] list) {
    long minAdvance = this.minAdvance;
    long span = this.span;
    int count = 0;
    for (int i = from; i < to; i++) {
      long time = times[i];
      // The sum wraps for a time near the top of the range, so such a time is listed too.
      if (time + span < ceiling) {
        list[count++] = i;
      }
      ceiling = Branchless.step(ceiling, time, minAdvance);
    }
    listed = count;
    return anyWrapped(times, list, 0, count, span) ? REFUSED : ceiling;
  }

  private long followWithMasks(long[] times, int from, int to, long ceiling, long[] masks) {
    long minAdvance = this.minAdvance;
    long span = this.span;
    long all = 0;
    for (int start = from; start < to; start += Long.SIZE) {
      int count = Math.min(Long.SIZE, to - start);
      long late = 0;
      for (int k = 0; k < count; k++) {
        long time = times[start + k];
        all |= time;
        late = 2 * late + ((time + span - ceiling) >>> 63);
        ceiling = Branchless.step(ceiling, time, minAdvance);
      }
      masks[(start - from) / Long.SIZE] = Long.reverse(late) >>> -count;
    }
    // The sign of a difference is a verdict only if nothing wrapped.
    return all >>> 62 == 0 ? ceiling : REFUSED;
  }

  /** Returns whether so many records are late that a branch on each is mispredicted too often. */
  static boolean areMany(int late, int records) {
    return late > records / MANY_LATE_ONE_IN;
  }

  /** Returns whether a record was listed only because its time plus {@code span} wrapped. */
  static boolean anyWrapped(long[] times, long[] list, int start, int count, long span) {
    for (int k = start; k < start + count; k++) {
      if (times[(int) list[k]] > Long.MAX_VALUE - span) {
        return true;
      }
    }
    return false;
  }

  /** Marks the timed ones of the listed records, each at its index plus {@code shift}. */
  static void markListed(
      long[] times, long[] list, int start, int count, int shift, BatchResult result) {
    for (int k = start; k < start + count; k++) {
      int i = (int) list[k];
      if (times[i] != NO_TIME) {
        result.markLate(i + shift);
      }
    }
  }
}
