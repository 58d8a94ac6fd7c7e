package io.tidemark.workloads.advise;

import static io.tidemark.core.EventTime.NO_TIME;
import static io.tidemark.workloads.replay.Disorder.difference;

import io.tidemark.workloads.advise.Advice.FarFuture;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Finds times that would carry the watermark far past the stream, so that what follows is late.
 *
 * <p>A record is one if it is more than ten minutes ahead of every sound record before it and of
 * nine in ten of the next hundred, or of those that remain. A pause in the stream is not, since the
 * records after a pause go on from the new time. Where too few records follow to tell, the jump
 * must also be longer than the whole trace before it.
 */
final class FarFutureFinder {
  private static final long LEAD_MILLIS = 600_000;
  private static final int FOLLOWERS = 100;
  private static final int FEW = 5;
  private static final int LISTED = 10;
  private static final int RING = 128;

  private final long[] times = new long[RING];
  private final long[] lines = new long[RING];
  private final List<FarFuture> found = new ArrayList<>();
  private long count;
  private long judged;
  private long first = NO_TIME;
  private long greatestSound = NO_TIME;

  void add(long time, long line) {
    times[slot(count)] = time;
    lines[slot(count)] = line;
    if (++count - judged > FOLLOWERS) {
      judgeNext();
    }
  }

  /** Ends the search. */
  List<FarFuture> found() {
    while (judged < count) {
      judgeNext();
    }
    return List.copyOf(found);
  }

  private void judgeNext() {
    long index = judged++;
    long time = times[slot(index)];
    boolean jumps = first == NO_TIME || difference(time, greatestSound) > LEAD_MILLIS;
    long lead = jumps && found.size() < LISTED ? lead(time, index) : 0;
    if (lead > LEAD_MILLIS) {
      found.add(new FarFuture(lines[slot(index)], time, lead));
    } else {
      greatestSound = Math.max(greatestSound, time);
      first = first == NO_TIME ? time : first;
    }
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
    // With nothing before it, a record may just head a file that runs from new to old.
    return first != NO_TIME || lead > difference(following, next[0]) ? lead : 0;
  }

  private static int slot(long index) {
    return (int) (index & (RING - 1));
  }
}
