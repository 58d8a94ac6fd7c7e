package io.tidemark.strategies.exact;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.core.BatchResult;
import io.tidemark.strategies.kernel.Branchless;
import java.util.List;
import java.util.function.ToLongFunction;

/** The scalar loops that take every step of W. */
final class Chain {
  /*
   * Each method starts from the ceiling in the field and leaves the new one there. It stops before
   * records that it cannot judge, such as one above the limit, and returns where.
   *
   * The inner loops over an array only find things, and leave the marking to their callers. With
   * that inside, C2 ran out of registers and kept even the index on the stack. Two stretches of a
   * chain at once, or two records in one step, were slower: the extra instructions cost more than
   * the shorter dependency saved.
   */

  /** The loops add and subtract without saturating. This leaves room for nanoseconds until 2189. */
  static final long ROOM = 1L << 61;

  private final long minAdvance;
  private final long span;

  /** W plus the bound and minAdvance. */
  long ceiling;

  /** Counts the steps that the walks take. */
  int steps;

  /** Counts the groups of four that {@link #walkFours} could not pass over. */
  int stops;

  /** Of a list: the time that a loop stopped before. */
  long stoppedAt;

  /** Of a list: the last time that a loop took. */
  long lastTaken;

  Chain(long minAdvance, long span) {
    this.minAdvance = minAdvance;
    this.span = span;
  }

  /** For few late records. The steps are conditional moves, so none is mispredicted. */
  int follow(long[] times, int i, int to, long limit, int offset, BatchResult result) {
    while (i < to) {
      long before = ceiling;
      int late = firstLate(times, i, to);
      if (ceiling > limit || (late < to && times[late] > limit)) {
        ceiling = before;
        return i;
      } else if (late < to && times[late] != NO_TIME) {
        result.markLate(late - offset);
      }
      i = late + 1;
    }
    return to;
  }

  /** Also stops at an untimed record, and at one so near the top of the range that a sum wraps. */
  private int firstLate(long[] times, int i, int to) {
    long minAdvance = this.minAdvance;
    long span = this.span;
    long ceiling = this.ceiling;
    for (; i < to && times[i] + span >= ceiling; i++) {
      ceiling = Branchless.step(ceiling, times[i], minAdvance);
    }
    this.ceiling = ceiling;
    return i;
  }

  /**
   * For many late records: builds their masks without a branch.
   *
   * @param fewSteps whether a branch on each step pays
   */
  int followWithMasks(
      boolean fewSteps, long[] times, int i, int to, long limit, int offset, BatchResult result) {
    for (int count; i < to; i += count) {
      count = Math.min(to - i, Long.SIZE);
      long before = ceiling;
      long late = fewSteps && before > span ? walkMask(times, i, count) : lateMask(times, i, count);
      if (!accepts(before, limit)) {
        break;
      }
      result.markLate(i - offset, late >>> -count);
    }
    return i;
  }

  /** For few steps and few late records: passes over four at a time, as the kernels do a block. */
  int walkFours(long[] times, int i, int to, long limit, int offset, BatchResult result) {
    while (to - i >= 4) {
      int start = Math.min(firstBusyFour(times, i, to), to - 4);
      long before = ceiling;
      long late = lateMask(times, start, 4);
      if (!accepts(before, limit)) {
        break;
      }
      stops++;
      steps += before == ceiling ? 0 : 1;
      result.markLate(start - offset, late >>> -4);
      i = start + 4;
    }
    return i;
  }

  private int firstBusyFour(long[] times, int i, int to) {
    long top = ceiling;
    long unsignedSpan = span + Long.MIN_VALUE;
    for (; i < to - 3; i += 4) {
      long depths =
          (top - times[i]) | (top - times[i + 1]) | (top - times[i + 2]) | (top - times[i + 3]);
      if (depths + Long.MIN_VALUE > unsignedSpan) {
        break;
      }
    }
    return i;
  }

  private boolean accepts(long before, long limit) {
    boolean right = ceiling <= limit;
    ceiling = right ? ceiling : before;
    return right;
  }

  /** Returns the verdicts in the top bits. A sign is a verdict only if nothing wrapped. */
  private long lateMask(long[] times, int from, int count) {
    long minAdvance = this.minAdvance;
    long span = this.span;
    long ceiling = this.ceiling;
    long all = 0;
    long late = 0;
    for (int k = 0; k < count; k++) {
      long time = times[from + k];
      all |= time;
      late = (late >>> 1) | ((time + span - ceiling) & Long.MIN_VALUE);
      ceiling = Branchless.step(ceiling, time, minAdvance);
    }
    this.ceiling = all >>> 62 == 0 ? ceiling : Long.MAX_VALUE;
    return late;
  }

  /** Does the same with a branch on each step, which is quicker while they are few. */
  private long walkMask(long[] times, int from, int count) {
    long span = this.span;
    long maxLateness = span - minAdvance;
    long watermark = ceiling - span;
    long late = 0;
    for (int i = from, to = from + count; i < to; i++) {
      long slack = times[i] - watermark;
      if (slack > span) {
        // From a W of 1 or more, NO_TIME and any time that wraps come here, and W sticks at the
        // top.
        watermark = slack < 3 * ROOM - watermark ? watermark + slack - maxLateness : 3 * ROOM;
        steps++;
      }
      late = (late >>> 1) | (slack & Long.MIN_VALUE);
    }
    ceiling = watermark >= 3 * ROOM ? Long.MAX_VALUE : watermark + span;
    return late;
  }

  /**
   * Follows a list while it is read. Reading objects waits on memory, and the steps fit into that
   * wait; any path that started after it would add its whole cost.
   */
  <T> int followList(
      List<? extends T> records,
      ToLongFunction<? super T> timeOf,
      int i,
      long limit,
      BatchResult result) {
    long minAdvance = this.minAdvance;
    long span = this.span;
    long ceiling = this.ceiling;
    long last = lastTaken;
    for (int size = records.size(); i < size; i++) {
      long time = timeOf.applyAsLong(records.get(i));
      if (time > limit) {
        stoppedAt = time;
        break;
      }
      long previous = last;
      last = time;
      if (time + span < ceiling) {
        if (time == NO_TIME) {
          last = previous;
        } else {
          result.markLate(i);
        }
      }
      ceiling = Branchless.step(ceiling, time, minAdvance);
    }
    this.ceiling = ceiling;
    lastTaken = last;
    return i;
  }

  /** Does the same with a branch on each step. */
  <T> int walkList(
      List<? extends T> records,
      ToLongFunction<? super T> timeOf,
      int i,
      long limit,
      BatchResult result) {
    long watermark = ceiling - span;
    long top = Math.min(ceiling, limit);
    long last = lastTaken;
    for (int size = records.size(); i < size; i++) {
      long time = timeOf.applyAsLong(records.get(i));
      if (time > top) {
        if (time > limit) {
          stoppedAt = time;
          break;
        }
        watermark = time + minAdvance - span;
        top = Math.min(time + minAdvance, limit);
        steps++;
      } else if (time < watermark) {
        if (time == NO_TIME) {
          continue;
        }
        result.markLate(i);
      }
      last = time;
    }
    ceiling = watermark + span;
    lastTaken = last;
    return i;
  }
}
