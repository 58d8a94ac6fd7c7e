package io.tidemark.workloads.advise;

import static io.tidemark.core.EventTime.NO_TIME;
import static io.tidemark.workloads.replay.Disorder.difference;

import io.tidemark.workloads.advise.Advice.FarFuture;
import java.util.Arrays;
import java.util.List;

/**
 * Finds times that would carry one partition's watermark far past its stream.
 *
 * <p>Such a time is ahead of every sound one before it, and of nine in ten of the next hundred, by
 * more than ten minutes and by more than the last hundred records spanned. A pause in the stream is
 * not, since the records after a pause go on from the new time. Where too few records follow to
 * tell, the jump must be longer than the whole trace before it.
 */
final class FarFutureFinder {
  private static final long LEAD_MILLIS = 600_000;
  private static final int AROUND = 100;
  private static final int FEW = 5;
  private static final int LISTED = 10;
  private static final int RING = 256;

  // Once a record is judged, its time here is replaced by the greatest sound time up to it.
  private final long[] times = new long[RING];
  private final long[] lines = new long[RING];
  private final List<FarFuture> found;
  private long count;
  private long judged;
  private long first = NO_TIME;
  private long greatestSound = NO_TIME;

  /** Adds what it finds to a list that all partitions share, until that holds ten. */
  FarFutureFinder(List<FarFuture> found) {
    this.found = found;
  }

  void add(long time, long line) {
    times[slot(count)] = time;
    lines[slot(count)] = line;
    if (++count - judged > AROUND) {
      judgeNext();
    }
  }

  void finish() {
    while (judged < count) {
      judgeNext();
    }
  }

  private void judgeNext() {
    long index = judged++;
    long time = times[slot(index)];
    long earlier = index < AROUND ? first : Math.max(first, times[slot(index - AROUND)]);
    long tolerated = Math.max(LEAD_MILLIS, difference(greatestSound, earlier));
    boolean jumps = difference(time, greatestSound) > tolerated;
    long lead = jumps && found.size() < LISTED ? lead(time, index) : 0;
    if (lead > tolerated) {
      found.add(new FarFuture(lines[slot(index)], time, lead));
    } else {
      greatestSound = Math.max(greatestSound, time);
      first = first == NO_TIME ? time : first;
    }
    times[slot(index)] = greatestSound;
  }

  /** How far the time is ahead of its surroundings, or 0 if that cannot be told. */
  private long lead(long time, long index) {
    long[] next = new long[(int) (count - judged)];
    Arrays.setAll(next, i -> times[slot(judged + i)]);
    Arrays.sort(next);
    long following = next.length == 0 ? NO_TIME : next[(next.length - 1) * 9 / 10];
    long lead = difference(time, Math.max(greatestSound, following));
    if (next.length < FEW) {
      return index >= FEW && first != NO_TIME && lead > difference(greatestSound, first) ? lead : 0;
    }
    // With little before it, the spread of what follows shows how far apart times usually are.
    return index >= AROUND || lead > difference(following, next[next.length / 10]) ? lead : 0;
  }

  private static int slot(long index) {
    return (int) (index & (RING - 1));
  }
}
