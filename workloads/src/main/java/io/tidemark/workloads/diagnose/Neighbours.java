package io.tidemark.workloads.diagnose;

import java.util.Arrays;

/** The latest times of one partition, by which each is judged once enough have followed it. */
final class Neighbours {
  static final long LEAST_OFFSET = 10 * Spread.MINUTE;
  private static final int SIDE = 7;
  private static final int FEWEST = 4;
  private static final int AWAITED = 32;
  private static final int RING = 64;
  private static final int TIMES_THE_SPREAD = 8;

  private final long[] times = new long[RING];
  private final long[] lines = new long[RING];
  private long count;
  private long judged;

  /** No record from this one on is near a step back, and only those that are can stray. */
  private long calmFrom;

  /** Returns whether a record is now due to be judged. */
  boolean add(long time, long line) {
    if (count > 0 && times[slot(count - 1)] - time > LEAST_OFFSET / 2) {
      judged = judged < calmFrom ? judged : Math.max(judged, count - SIDE);
      calmFrom = count + SIDE;
    }
    times[slot(count)] = time;
    lines[slot(count)] = line;
    return ++count - judged > AWAITED && judged < calmFrom;
  }

  /** Whether a record is left to be judged at the end. */
  boolean hasMore() {
    return judged < Math.min(count, calmFrom);
  }

  long time() {
    return times[slot(judged)];
  }

  long line() {
    return lines[slot(judged)];
  }

  void moveOn() {
    judged++;
  }

  /** Whether most neighbours on both sides are far off in one direction: a cheap first test. */
  boolean standsOut() {
    long time = time();
    int above = 0;
    int below = 0;
    long from = Math.max(0, judged - SIDE);
    long to = Math.min(count, judged + 1 + SIDE);
    for (long i = from; i < to; i++) {
      above += times[slot(i)] - time > LEAST_OFFSET ? 1 : 0;
      below += time - times[slot(i)] > LEAST_OFFSET ? 1 : 0;
    }
    return to - from > FEWEST && 2L * Math.max(above, below) >= to - from - 1;
  }

  /**
   * How far the record is ahead of its neighbours, or 0 if it is among them. A last record that is
   * ahead, or a first that is behind, is only a pause.
   */
  long offset() {
    long time = time();
    long[] before = between(judged - SIDE, judged);
    long[] after = between(judged + 1, judged + 1 + SIDE);
    long earlier = new Spread(before.length == 0 ? after : before).median();
    long later = new Spread(after.length == 0 ? before : after).median();
    long lead = after.length == 0 ? 0 : time - Math.max(earlier, later);
    long lag = before.length == 0 ? 0 : Math.min(earlier, later) - time;
    if (Math.max(lead, lag) <= LEAST_OFFSET) {
      return 0;
    }
    long middle = earlier + (later - earlier) / 2;
    long[] deviations = new long[before.length + after.length];
    Arrays.setAll(
        deviations,
        i -> Math.abs(i < before.length ? before[i] - earlier : after[i - before.length] - later));
    long spread = Math.max(new Spread(deviations).median(), Math.abs(later - earlier) / 4);
    boolean strays =
        Math.max(lead, lag) / TIMES_THE_SPREAD > spread && !(lead > 0 && isCaughtUp(lead));
    return strays ? time - middle : 0;
  }

  /** After a pause, the first new time can come before the last of the old ones. */
  private boolean isCaughtUp(long lead) {
    long[] far = between(judged + AWAITED - SIDE, judged + AWAITED);
    return far.length > 0 && new Spread(far).median() > time() - lead / 4;
  }

  private long[] between(long from, long to) {
    long start = Math.max(0, from);
    long[] some = new long[(int) Math.max(0, Math.min(count, to) - start)];
    Arrays.setAll(some, i -> times[slot(start + i)]);
    return some;
  }

  private static int slot(long index) {
    return (int) (index & (RING - 1));
  }
}
