package io.tidemark.traces.column;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.core.text.Durations;
import io.tidemark.traces.source.ColumnNames;
import io.tidemark.traces.source.Field;
import io.tidemark.traces.source.Row;
import io.tidemark.traces.source.Rows;
import io.tidemark.traces.source.Selection;
import io.tidemark.traces.source.Selection.Condition;
import io.tidemark.traces.source.TraceException;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Tells the rows of a {@link Selection}, in one source after another. It belongs to one thread. */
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

  private record Where(int column, List<Condition> all) {}

  private final Selection selection;
  private List<Where> conditions = List.of();
  private final Long2ObjectOpenHashMap<Clock> clocks = new Long2ObjectOpenHashMap<>();
  private boolean cutsPeriod;
  private long leftOut;

  RowFilter(Selection selection) {
    this.selection = selection;
  }

  /** Goes on with the next source, and returns the columns that it needs there. */
  List<Integer> findIn(Rows source) throws TraceException {
    Map<Integer, List<Condition>> byColumn = new LinkedHashMap<>();
    for (Condition condition : selection.where()) {
      int column = ColumnNames.find(source.columns(), condition.column(), "--where");
      byColumn.computeIfAbsent(column, none -> new ArrayList<>()).add(condition);
    }
    cutsPeriod = selection.hasPeriod() && source.partitions().isEmpty();
    conditions =
        byColumn.entrySet().stream().map(on -> new Where(on.getKey(), on.getValue())).toList();
    return List.copyOf(byColumn.keySet());
  }

  /** Returns one that has the current source's conditions. */
  RowFilter forAnotherThread() {
    RowFilter copy = new RowFilter(selection);
    copy.conditions = conditions;
    return copy;
  }

  /** Whether the row meets the conditions. The caller counts those that do not. */
  boolean matches(Row row) {
    for (int i = 0; i < conditions.size(); i++) {
      Field field = row.field(conditions.get(i).column);
      if (!holds(conditions.get(i).all, field == null ? RowValues.UNNAMED : field)) {
        return false;
      }
    }
    return true;
  }

  private static boolean holds(List<Condition> all, Field field) {
    boolean anyWanted = false;
    for (Condition condition : all) {
      if (field.is(condition.value())) {
        return condition.equal();
      }
      anyWanted |= condition.equal();
    }
    return !anyWanted;
  }

  void leaveOut(long rows) {
    leftOut += rows;
  }

  /** {@code partition} is any number that tells it from the others. */
  boolean isInPeriod(long partition, long time, long arrival, long line) throws TraceException {
    if (!cutsPeriod || arrival != NO_TIME) {
      return !cutsPeriod || count(side(arrival) == 0);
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
      throw new TraceException(
          "line %d is far ahead of the rows after it, so their times do not show where --since or --until falls; name an --arrival-column, or leave that option out"
              .formatted(clock.line));
    }
    return count(side(clock.greatest) == 0);
  }

  /** -1 before the period, 0 in it, and 1 after it. */
  private int side(long moment) {
    return moment < millis(selection.since(), NO_TIME)
        ? -1
        : moment < millis(selection.until(), Long.MAX_VALUE) ? 0 : 1;
  }

  private static long millis(@Nullable Instant moment, long otherwise) {
    return moment == null ? otherwise : moment.toEpochMilli();
  }

  private boolean count(boolean selected) {
    leftOut += selected ? 0 : 1;
    return selected;
  }

  long leftOut() {
    return leftOut;
  }
}
