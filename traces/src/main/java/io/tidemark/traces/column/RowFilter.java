package io.tidemark.traces.column;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.traces.source.ColumnNames;
import io.tidemark.traces.source.Row;
import io.tidemark.traces.source.Rows;
import io.tidemark.traces.source.Selection;
import io.tidemark.traces.source.Selection.Condition;
import io.tidemark.traces.source.TraceException;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Tells the rows of a {@link Selection}, in one source after another. It belongs to one thread. */
final class RowFilter {
  /** Two records in a row must have reached it, so that one wrong time does not end the period. */
  private static final class Clock {
    long last = NO_TIME;
    long reached = NO_TIME;
  }

  private final Selection selection;
  private final Map<Integer, List<Condition>> conditions = new LinkedHashMap<>();
  private final Int2ObjectOpenHashMap<Clock> clocks = new Int2ObjectOpenHashMap<>();
  private boolean cutsPeriod;
  private long leftOut;

  RowFilter(Selection selection) {
    this.selection = selection;
  }

  /** Goes on with the next source, and returns the columns that it needs there. */
  List<Integer> findIn(Rows source) throws TraceException {
    conditions.clear();
    for (Condition condition : selection.where()) {
      int column = ColumnNames.find(source.columns(), condition.column(), "--where");
      conditions.computeIfAbsent(column, none -> new ArrayList<>()).add(condition);
    }
    cutsPeriod = selection.hasPeriod() && source.partitions().isEmpty();
    return List.copyOf(conditions.keySet());
  }

  boolean matches(Row row) {
    if (conditions.isEmpty()) {
      return true;
    }
    return count(
        conditions.entrySet().stream().allMatch(on -> holds(on.getValue(), row.text(on.getKey()))));
  }

  private static boolean holds(List<Condition> all, String text) {
    return all.stream()
        .filter(condition -> condition.value().equals(text))
        .map(Condition::equal)
        .findFirst()
        .orElse(all.stream().noneMatch(Condition::equal));
  }

  boolean isInPeriod(int partition, long time, long arrival) {
    if (!cutsPeriod) {
      return true;
    }
    Clock clock = clocks.computeIfAbsent(partition, none -> new Clock());
    long own = arrival == NO_TIME ? time : arrival;
    if (own != NO_TIME) {
      clock.reached = Math.max(clock.reached, Math.min(clock.last, own));
      clock.last = own;
    }
    long now = arrival == NO_TIME ? Math.max(clock.reached, clock.last) : arrival;
    return count(
        now >= millis(selection.since(), NO_TIME)
            && now < millis(selection.until(), Long.MAX_VALUE));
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
