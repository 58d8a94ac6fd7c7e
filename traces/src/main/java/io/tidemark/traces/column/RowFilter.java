package io.tidemark.traces.column;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.core.text.Durations;
import io.tidemark.traces.source.Selection;
import io.tidemark.traces.source.TraceException;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;

/** Tells the rows in the period of a {@link Selection}. It belongs to one thread. */
final class RowFilter {
  /** So many records in a row, this far behind the clock, show that it has gone wrong. */
  private static final int MOST_BEHIND = 100;

  private static final long FAR_MILLIS = Durations.MINUTE;

  /**
   * A partition's greatest time, and how many records in a row it has taken across an edge of the
   * period.
   */
  private static final class Clock {
    long greatest = NO_TIME;
    long line;
    int behind;
  }

  private final long since;
  private final long until;
  private final Long2ObjectOpenHashMap<Clock> clocks = new Long2ObjectOpenHashMap<>();

  RowFilter(Selection selection) {
    since = selection.since() == null ? NO_TIME : selection.since().toEpochMilli();
    until = selection.until() == null ? Long.MAX_VALUE : selection.until().toEpochMilli();
  }

  /** {@code partition} is any number that tells it from the others. */
  boolean isInPeriod(long partition, long time, long arrival, long line) throws TraceException {
    if (arrival != NO_TIME) {
      return side(arrival) == 0;
    }
    Clock clock = clocks.computeIfAbsent(partition, none -> new Clock());
    if (time > clock.greatest) {
      clock.greatest = time;
      clock.line = line;
    }
    if (time != NO_TIME) {
      boolean across = side(time) != side(clock.greatest) && time < clock.greatest - FAR_MILLIS;
      clock.behind = across ? clock.behind + 1 : 0;
    }
    if (clock.behind > MOST_BEHIND) {
      throw TraceException.of(
          "line %s is far ahead of the rows after it, so their times do not show where --since or --until falls; name an --arrival-column, or leave that option out",
          clock.line);
    }
    return side(clock.greatest) == 0;
  }

  /** -1 before the period, 0 in it, and 1 after it. */
  private int side(long moment) {
    return moment < since ? -1 : moment < until ? 0 : 1;
  }
}
