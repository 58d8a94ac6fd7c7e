package io.tidemark.simulator.window;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.core.EventTime;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Open sessions. Those of one key that a record can find never touch each other. */
final class OpenSessions implements OpenWindows {
  /*
   * Each key has Spans whose values count the records, and whose own value is when the key falls
   * due. That is no later than its first session's end. Most records move an end, so the key is
   * queued anew only when the old one falls due.
   *
   * A key has a slot, whose array the next key takes over. References that are written all over a
   * large table would keep the garbage collector as busy as the replay.
   */

  private static final long[] NONE = Spans.none(0);

  private final long gap;
  private final WindowRules rules;
  private final WindowLimits limits;
  private final Long2IntOpenHashMap slots = new Long2IntOpenHashMap();
  private final List<long[]> bySlot = new ArrayList<>();
  private final LongArrayList keys = new LongArrayList();
  private final IntArrayList freeSlots = new IntArrayList();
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
    int known = slots.getOrDefault(key, -1);
    long[] sessions = known < 0 ? NONE : bySlot.get(known);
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
    int slot = known < 0 ? takeSlot(key) : known;
    if (to != from + 1) {
      limits.addSessions(1 - (to - from));
      sessions = replace(slot, from, to, 1);
    }
    Spans.set(sessions, from, start, last, records);
    if (known < 0 || last < Spans.own(sessions)) {
      queue(slot, sessions, last);
    }
    waiting++;
    return Placement.KEPT;
  }

  private int takeSlot(long key) {
    if (freeSlots.isEmpty()) {
      freeSlots.add(bySlot.size());
      bySlot.add(Spans.none(0));
      keys.add(key);
    }
    int slot = freeSlots.popInt();
    keys.set(slot, key);
    slots.put(key, slot);
    return slot;
  }

  private long[] replace(int slot, int from, int to, int room) {
    long[] sessions = Spans.replace(bySlot.get(slot), from, to, room);
    if (sessions != bySlot.get(slot)) {
      bySlot.set(slot, sessions);
    }
    return sessions;
  }

  private void queue(int slot, long[] sessions, long time) {
    Spans.setOwn(sessions, time);
    due.add(time, slot);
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
      int slot = (int) due.firstKey();
      long[] sessions = bySlot.get(slot);
      boolean current = Spans.count(sessions) > 0 && Spans.own(sessions) == due.firstTime();
      due.removeFirst();
      if (current) {
        close(slot, sessions, closing);
      }
    }
  }

  private void close(int slot, long[] sessions, WindowStore.Closing closing) {
    int closed = 0;
    for (; closed < Spans.count(sessions) && isClosed(Spans.end(sessions, closed)); closed++) {
      waiting -= Spans.value(sessions, closed);
      closing.closed(Spans.end(sessions, closed), 1);
    }
    limits.addSessions(-closed);
    long[] rest = closed == 0 ? sessions : replace(slot, 0, closed, 0);
    if (Spans.count(rest) > 0) {
      queue(slot, rest, Spans.end(rest, 0));
    } else {
      slots.remove(keys.getLong(slot));
      freeSlots.add(slot);
    }
  }

  @Override
  public long recordsWaiting() {
    return waiting;
  }

  @Override
  public Stream<OpenWindow> open(int partition) {
    return bySlot.stream()
        .mapMulti(
            (sessions, open) -> {
              for (int i = 0; i < Spans.count(sessions); i++) {
                open.accept(
                    new OpenWindow(
                        Spans.start(sessions, i),
                        Spans.end(sessions, i),
                        partition,
                        1,
                        Spans.value(sessions, i)));
              }
            });
  }
}
