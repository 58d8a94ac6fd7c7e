package io.tidemark.simulator.window;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.core.EventTime;
import java.util.Comparator;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Open sessions. Those of one key that a record can find never touch each other. */
final class OpenSessions implements OpenWindows {
  private static final class Session {
    long key;
    long start;
    long end;
    long records;

    // Most records move a session's end, so it is sorted anew only when the old end falls due.
    long due;
    long serial;
    boolean findable = true;
  }

  private static final Comparator<Session> BY_KEY =
      (a, b) -> a.key == b.key ? Long.compare(a.start, b.start) : Long.compare(a.key, b.key);
  private static final Comparator<Session> BY_DUE =
      (a, b) -> a.due == b.due ? Long.compare(a.serial, b.serial) : Long.compare(a.due, b.due);

  private final long gap;
  private final WindowRules rules;
  private final WindowLimits limits;
  private final TreeSet<Session> byKey = new TreeSet<>(BY_KEY);
  private final TreeSet<Session> byDue = new TreeSet<>(BY_DUE);
  private final Session probe = new Session();
  private long horizon = NO_TIME;
  private long opened;
  private long waiting;

  OpenSessions(long gap, WindowRules rules, WindowLimits limits) {
    this.gap = gap;
    this.rules = rules;
    this.limits = limits;
  }

  @Override
  public Placement place(long key, long time) {
    long end = EventTime.plus(time, gap);
    Session session = lastTouching(key, time, end);
    if (time < rules.earliestStart()
        || (isClosed(end) && (session == null || !rules.openSessionSaves()))) {
      return Placement.DROPPED;
    }
    if (session == null) {
      session = open(key, time, end);
    } else if (time < session.start) {
      // Sessions are at least a gap long, so a record can bridge no more than two.
      Session before = lastTouching(key, time, session.start - 1);
      session.start = before == null ? time : absorb(before, session);
    }
    session.end = Math.max(session.end, end);
    session.records++;
    waiting++;
    return Placement.KEPT;
  }

  private @Nullable Session lastTouching(long key, long from, long to) {
    probe.key = key;
    probe.start = to;
    Session found = byKey.floor(probe);
    while (found != null && found.key == key && found.end <= horizon) {
      hide(found);
      found = byKey.floor(probe);
    }
    return found != null && found.key == key && found.end >= from ? found : null;
  }

  private Session open(long key, long start, long end) {
    Session session = new Session();
    session.key = key;
    session.start = start;
    session.end = end;
    session.due = end;
    session.serial = opened++;
    byKey.add(session);
    byDue.add(session);
    limits.addSession();
    return session;
  }

  /** Returns the start that the two now share. */
  private long absorb(Session earlier, Session later) {
    hide(earlier);
    byDue.remove(earlier);
    limits.removeSession();
    later.records += earlier.records;
    return earlier.start;
  }

  private void hide(Session session) {
    if (session.findable) {
      session.findable = false;
      byKey.remove(session);
    }
  }

  private boolean isClosed(long end) {
    // An end of Long.MAX_VALUE stands for any beyond it.
    return end < horizon
        || (end == horizon && !rules.sessionsOutliveTies() && end < Long.MAX_VALUE);
  }

  @Override
  public void closeThrough(long newHorizon, WindowStore.Closing closing) {
    horizon = newHorizon;
    while (!byDue.isEmpty() && isClosed(byDue.first().due)) {
      Session session = byDue.first();
      byDue.remove(session);
      if (isClosed(session.end)) {
        hide(session);
        limits.removeSession();
        waiting -= session.records;
        closing.closed(session.end, 1);
      } else {
        session.due = session.end;
        byDue.add(session);
      }
    }
  }

  @Override
  public long recordsWaiting() {
    return waiting;
  }

  @Override
  public Stream<OpenWindow> open(int partition) {
    return byDue.stream().map(s -> new OpenWindow(s.start, s.end, partition, 1, s.records));
  }
}
