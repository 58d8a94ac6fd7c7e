package io.tidemark.simulator.window;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.core.EventTime;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.stream.Stream;

/** Open sessions. Those of one key that a record can find never touch each other. */
final class OpenSessions implements OpenWindows {
  /*
   * Each key has Spans whose values count the records, and whose own value is when the key falls
   * due. That is no later than its first session's end. Most records move an end, so the key is
   * queued anew only when the old one falls due.
   */

  private final long gap;
  private final WindowRules rules;
  private final WindowLimits limits;
  private final Long2ObjectOpenHashMap<long[]> byKey = new Long2ObjectOpenHashMap<>();
  private final DueKeys due = new DueKeys();
  private long horizon = NO_TIME;
  private long waiting;

  OpenSessions(long gap, WindowRules rules, WindowLimits limits) {
    this.gap = gap;
    this.rules = rules;
    this.limits = limits;
  }

  @Override
  public Placement place(long key, long time) {
    long end = EventTime.plus(time, gap);
    long[] found = byKey.get(key);
    long[] sessions = found == null ? Spans.none(0) : found;
    // One that the horizon has reached is not found, even if it outlives the tie.
    int from = Spans.firstEndingFrom(sessions, Math.max(time, EventTime.plus(horizon, 1)));
    int to = from;
    long start = time;
    long records = 1;
    long last = end;
    for (; to < Spans.count(sessions) && Spans.start(sessions, to) <= end; to++) {
      start = Math.min(start, Spans.start(sessions, to));
      last = Math.max(last, Spans.end(sessions, to));
      records += Spans.value(sessions, to);
    }
    if (time < rules.earliestStart()
        || (isClosed(end) && (to == from || !rules.openSessionSaves()))) {
      return Placement.DROPPED;
    }
    if (to != from + 1) {
      limits.addSessions(1 - (to - from));
      sessions = Spans.replace(sessions, from, to, 1);
    }
    Spans.set(sessions, from, start, last, records);
    if (found == null || last < Spans.own(sessions)) {
      queue(key, sessions, last);
    }
    if (sessions != found) {
      byKey.put(key, sessions);
    }
    waiting++;
    return Placement.KEPT;
  }

  private void queue(long key, long[] sessions, long time) {
    Spans.setOwn(sessions, time);
    due.add(time, key);
  }

  private boolean isClosed(long end) {
    // An end of Long.MAX_VALUE stands for any beyond it.
    return end < horizon
        || (end == horizon && !rules.sessionsOutliveTies() && end < Long.MAX_VALUE);
  }

  @Override
  public void closeThrough(long newHorizon, WindowStore.Closing closing) {
    horizon = newHorizon;
    while (!due.isEmpty() && isClosed(due.firstTime())) {
      long key = due.firstKey();
      long[] sessions = byKey.get(key);
      boolean outdated = sessions == null || Spans.own(sessions) != due.firstTime();
      due.removeFirst();
      if (sessions != null && !outdated) {
        close(key, sessions, closing);
      }
    }
  }

  private void close(long key, long[] sessions, WindowStore.Closing closing) {
    int closed = 0;
    for (; closed < Spans.count(sessions) && isClosed(Spans.end(sessions, closed)); closed++) {
      waiting -= Spans.value(sessions, closed);
      closing.closed(Spans.end(sessions, closed), 1);
    }
    limits.addSessions(-closed);
    if (closed == Spans.count(sessions)) {
      byKey.remove(key);
      return;
    }
    long[] rest = closed == 0 ? sessions : Spans.replace(sessions, 0, closed, 0);
    queue(key, rest, Spans.end(rest, 0));
    if (rest != sessions) {
      byKey.put(key, rest);
    }
  }

  @Override
  public long recordsWaiting() {
    return waiting;
  }

  @Override
  public Stream<OpenWindow> open(int partition) {
    return byKey.values().stream()
        .mapMulti(
            (sessions, open) -> {
              for (int i = 0; i < Spans.count(sessions); i++) {
                long start = Spans.start(sessions, i);
                long end = Spans.end(sessions, i);
                open.accept(new OpenWindow(start, end, partition, 1, Spans.value(sessions, i)));
              }
            });
  }
}
