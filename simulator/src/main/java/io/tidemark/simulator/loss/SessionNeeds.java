package io.tidemark.simulator.loss;

import static io.tidemark.core.EventTime.NO_TIME;
import static io.tidemark.simulator.loss.NeedLog.NEVER;

import io.tidemark.core.EventTime;
import io.tidemark.simulator.window.WindowRules;
import it.unimi.dsi.fastutil.ints.Int2LongOpenHashMap;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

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
   */

  /** About 100 MB. */
  static final int MOST_PIECES = 1_000_000;

  private static final class Piece {
    int task;
    long key;
    long start;
    long end;
    long need;
    @Nullable Piece next;

    boolean sharesKey(Piece other) {
      return key == other.key && task == other.task;
    }

    @Nullable Piece runsInto() {
      return next != null && next.start == end ? next : null;
    }
  }

  private static final Comparator<Piece> IN_ORDER =
      (a, b) ->
          a.key != b.key
              ? Long.compare(a.key, b.key)
              : a.task != b.task ? Integer.compare(a.task, b.task) : Long.compare(a.start, b.start);

  private final long gap;
  private final WindowRules rules;
  private final int mostPieces;
  private final TreeSet<Piece> pieces = new TreeSet<>(IN_ORDER);
  private final Int2LongOpenHashMap horizons = new Int2LongOpenHashMap();
  private final List<Piece> touched = new ArrayList<>();
  private final Piece record = new Piece();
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
    record.task = rules.perPartition() ? partition : 0;
    record.key = key;
    record.start = time;
    record.end = EventTime.plus(time, gap);
    horizons.put(record.task, horizon);

    Piece before = ofSameKey(pieces.lower(record));
    Piece after = before == null ? ofSameKey(pieces.ceiling(record)) : before.next;
    touched.clear();
    if (before != null && before.end >= time) {
      touched.add(before);
    }
    for (; after != null && after.start <= record.end; after = after.next) {
      touched.add(after);
    }

    long end = EventTime.plus(record.end, rules.sessionsOutliveTies() ? 1 : 0);
    long need = Need.toKeepOpen(end, horizon);
    for (int i = touched.size() - 1; i >= 0; i--) {
      Piece piece = touched.get(i);
      need =
          Math.min(
              need, i == touched.size() - 1 ? age(piece, horizon) : ageAfterNext(piece, horizon));
    }
    if (need <= exactUpTo) {
      cover(need, before, after);
    }
    if (pieces.size() > mostPieces) {
      forgetTheGreatest();
    }
    return need;
  }

  @Override
  public long exactUpTo() {
    return exactUpTo;
  }

  @Override
  public boolean followsKeys() {
    return true;
  }

  private @Nullable Piece ofSameKey(@Nullable Piece piece) {
    return piece != null && piece.sharesKey(record) ? piece : null;
  }

  /** Brings the piece's need up to the horizon, by way of all that it runs into. */
  private static long age(Piece piece, long horizon) {
    long least = Need.toKeepOpen(piece.end, horizon);
    long onTheWay = piece.need;
    for (Piece on = piece.runsInto(); on != null && onTheWay < least; on = on.runsInto()) {
      onTheWay = Math.max(onTheWay, on.need);
      least = Math.min(least, Math.max(onTheWay, Need.toKeepOpen(on.end, horizon)));
    }
    piece.need = Math.max(piece.need, least);
    return piece.need;
  }

  /** The same in one step, when the next piece has been aged already. */
  private static long ageAfterNext(Piece piece, long horizon) {
    Piece next = piece.runsInto();
    long least = Math.min(Need.toKeepOpen(piece.end, horizon), next == null ? NEVER : next.need);
    piece.need = Math.max(piece.need, least);
    return piece.need;
  }

  /** Replaces what the record's span covers of the touched pieces, which lie between these two. */
  private void cover(long need, @Nullable Piece before, @Nullable Piece after) {
    Piece last = touched.isEmpty() ? record : touched.get(touched.size() - 1);
    long restEnd = last.end;
    long restNeed = last.need;
    for (int i = 0; i < touched.size(); i++) {
      if (touched.get(i).start >= record.start) {
        pieces.remove(touched.get(i));
      }
    }
    Piece piece = append(before, record.start, record.end, need);
    if (restEnd > record.end) {
      piece = append(piece, record.end, restEnd, restNeed);
    }
    piece.next = after;
  }

  private Piece append(@Nullable Piece before, long start, long end, long need) {
    if (before != null && before.end >= start && before.need == need) {
      before.end = end;
      return before;
    }
    Piece piece = new Piece();
    piece.task = record.task;
    piece.key = record.key;
    piece.start = start;
    piece.end = end;
    piece.need = need;
    pieces.add(piece);
    if (before != null) {
      before.end = Math.min(before.end, start);
      before.next = piece;
    }
    return piece;
  }

  private void forgetTheGreatest() {
    compact();
    int kept = mostPieces / 4 * 3;
    if (pieces.size() > kept) {
      long[] needs = pieces.stream().mapToLong(piece -> piece.need).sorted().toArray();
      exactUpTo = needs[kept] - 1;
      compact();
    }
  }

  /** Ages every piece, joins those that have become alike, and drops those past what is exact. */
  private void compact() {
    List<Piece> joined = new ArrayList<>();
    Piece following = null;
    for (Iterator<Piece> all = pieces.descendingIterator(); all.hasNext(); ) {
      Piece piece = all.next();
      piece.next = following != null && following.sharesKey(piece) ? following : null;
      if (ageAfterNext(piece, horizons.get(piece.task)) > exactUpTo) {
        all.remove();
        continue;
      }
      Piece next = piece.runsInto();
      if (next != null && next.need == piece.need) {
        piece.end = next.end;
        piece.next = next.next;
        joined.add(next);
      }
      following = piece;
    }
    joined.forEach(pieces::remove);
  }
}
