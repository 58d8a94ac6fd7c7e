package io.tidemark.simulator.loss;

import static io.tidemark.core.EventTime.NO_TIME;
import static io.tidemark.simulator.loss.NeedLog.NEVER;

import io.tidemark.core.EventTime;
import io.tidemark.simulator.window.Spans;
import io.tidemark.simulator.window.WindowRules;
import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.ints.Int2LongOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;

/** Needs where a record that is too late on its own is kept if it touches an open session. */
final class SessionNeeds implements Need {
  /*
   * This follows the sessions of all bounds at once. A session that is open at some bound lies
   * inside one that is open at any greater bound, so each moment of a key has a least bound at which
   * an open session covers it. A piece is a span of moments that share that bound.
   *
   * A piece stays open while its own end is beyond the horizon, or while the piece that it runs into
   * stays open. As the horizon only rises, that can wait until a record touches the piece. The
   * record then needs the least of its own need and those of the pieces that it touches, and covers
   * its span with that.
   *
   * Closed sessions stay here with a growing need. When memory is short those with the greatest go,
   * which leaves every lesser need exact.
   *
   * The pieces of a key are Spans whose values are the needs, and whose own value is their task.
   */

  /** At most about 120 MB, if each has a key of its own. */
  static final int MOST_PIECES = 1_400_000;

  private final long gap;
  private final WindowRules rules;
  private final int mostPieces;
  private final Long2ObjectOpenHashMap<long[]> byKey = new Long2ObjectOpenHashMap<>();
  private final Int2LongOpenHashMap horizons = new Int2LongOpenHashMap();
  private int count;
  private long exactUpTo = NEVER - 1;

  SessionNeeds(long gap, WindowRules rules, int mostPieces) {
    this.gap = gap;
    this.rules = rules;
    this.mostPieces = mostPieces;
    horizons.defaultReturnValue(NO_TIME);
  }

  @Override
  public long of(int partition, long key, long time, long horizon) {
    if (time < rules.earliestStart()) {
      return NEVER;
    }
    int task = rules.perPartition() ? partition : 0;
    horizons.put(task, horizon);
    long id = key + HashCommon.murmurHash3((long) task);
    long[] found = byKey.get(id);
    long[] pieces = found == null ? Spans.none(task) : found;
    long end = EventTime.plus(time, gap);
    int from = Spans.firstEndingFrom(pieces, time);
    int to = from;
    while (to < Spans.count(pieces) && Spans.start(pieces, to) <= end) {
      to++;
    }

    long need = onItsOwn(time, horizon);
    for (int i = to - 1; i >= from; i--) {
      need =
          Math.min(need, i == to - 1 ? age(pieces, i, horizon) : ageAfterNext(pieces, i, horizon));
    }
    if (need <= exactUpTo) {
      count -= Spans.count(pieces);
      pieces = cover(pieces, from, to, time, end, need);
      count += Spans.count(pieces);
      if (pieces != found) {
        byKey.put(id, pieces);
      }
    }
    if (count > mostPieces) {
      forgetTheGreatest();
    }
    return need;
  }

  /** What each record would need without those before it, which is no less. */
  Need alone() {
    return (partition, key, time, horizon) ->
        time < rules.earliestStart() ? NEVER : onItsOwn(time, horizon);
  }

  private long onItsOwn(long time, long horizon) {
    return Need.toKeepOpen(
        EventTime.plus(EventTime.plus(time, gap), rules.sessionsOutliveTies() ? 1 : 0), horizon);
  }

  /** Needs above this may be too great. */
  long exactUpTo() {
    return exactUpTo;
  }

  private static boolean runsIntoNext(long[] pieces, int i) {
    return i + 1 < Spans.count(pieces) && Spans.start(pieces, i + 1) == Spans.end(pieces, i);
  }

  /** Brings a piece's need up to the horizon, by way of all that it runs into. */
  private static long age(long[] pieces, int i, long horizon) {
    long least = Need.toKeepOpen(Spans.end(pieces, i), horizon);
    long onTheWay = Spans.value(pieces, i);
    for (int on = i; onTheWay < least && runsIntoNext(pieces, on); ) {
      onTheWay = Math.max(onTheWay, Spans.value(pieces, ++on));
      least = Math.min(least, Math.max(onTheWay, Need.toKeepOpen(Spans.end(pieces, on), horizon)));
    }
    return raise(pieces, i, least);
  }

  /** The same in one step, when the next piece has been aged already. */
  private static long ageAfterNext(long[] pieces, int i, long horizon) {
    long ofNext = runsIntoNext(pieces, i) ? Spans.value(pieces, i + 1) : NEVER;
    return raise(pieces, i, Math.min(Need.toKeepOpen(Spans.end(pieces, i), horizon), ofNext));
  }

  private static long raise(long[] pieces, int i, long need) {
    long raised = Math.max(Spans.value(pieces, i), need);
    Spans.set(pieces, i, Spans.start(pieces, i), Spans.end(pieces, i), raised);
    return raised;
  }

  /** Replaces what a record's span covers of the pieces that it touches. */
  private static long[] cover(long[] pieces, int from, int to, long start, long end, long need) {
    long headStart = from < to ? Math.min(start, Spans.start(pieces, from)) : start;
    long headNeed = headStart < start ? Spans.value(pieces, from) : need;
    long tailEnd = from < to ? Math.max(end, Spans.end(pieces, to - 1)) : end;
    long tailNeed = tailEnd > end ? Spans.value(pieces, to - 1) : need;
    int heads = headNeed == need ? 0 : 1;
    int tails = tailNeed == need ? 0 : 1;
    long[] covered = Spans.replace(pieces, from, to, heads + 1 + tails);
    // Where there is no head or tail, the record's own piece is written over it.
    Spans.set(covered, from, headStart, start, headNeed);
    Spans.set(covered, from + heads + tails, end, tailEnd, tailNeed);
    Spans.set(
        covered, from + heads, heads == 0 ? headStart : start, tails == 0 ? tailEnd : end, need);
    return covered;
  }

  private void forgetTheGreatest() {
    LongArrayList needs = new LongArrayList();
    compact(needs);
    if (count > mostPieces / 4 * 3) {
      needs.unstableSort(null);
      exactUpTo = needs.getLong((int) ((long) needs.size() * mostPieces / 2 / count)) - 1;
      compact(new LongArrayList());
    }
  }

  /**
   * Ages every piece, joins those that have become alike, and drops those past what is exact.
   *
   * @param sample gets the needs of some thousands of those that stay
   */
  private void compact(LongArrayList sample) {
    int stride = 1 + mostPieces / 10_000;
    count = 0;
    for (var entries = byKey.long2ObjectEntrySet().fastIterator(); entries.hasNext(); ) {
      var entry = entries.next();
      long[] pieces = entry.getValue();
      long horizon = horizons.get((int) Spans.own(pieces));
      for (int i = Spans.count(pieces) - 1; i >= 0; i--) {
        ageAfterNext(pieces, i, horizon);
      }
      int kept = 0;
      for (int i = 0; i < Spans.count(pieces); i++) {
        long start = Spans.start(pieces, i);
        long need = Spans.value(pieces, i);
        if (kept > 0
            && Spans.end(pieces, kept - 1) == start
            && Spans.value(pieces, kept - 1) == need) {
          Spans.set(pieces, kept - 1, Spans.start(pieces, kept - 1), Spans.end(pieces, i), need);
        } else if (need <= exactUpTo) {
          Spans.set(pieces, kept++, start, Spans.end(pieces, i), need);
          if (count++ % stride == 0) {
            sample.add(need);
          }
        }
      }
      if (kept == 0) {
        entries.remove();
      } else {
        entry.setValue(Spans.replace(pieces, kept, Spans.count(pieces), 0));
      }
    }
  }
}
