package io.tidemark.core;

import static io.tidemark.core.EventTime.NO_TIME;

import java.util.List;
import java.util.Objects;
import java.util.RandomAccess;
import java.util.function.ToLongFunction;

/**
 * {@code per-record}, the reference: for each record in order, {@code update} and then {@code
 * isLate}. An instance belongs to one thread at a time.
 */
public final class PerRecordStrategy implements BatchStrategy {
  private final WatermarkManager manager;

  // Of the batch in hand. As locals they made the compiler spill registers, which cost up to 35%.
  private long futureLimit;
  private int advances;

  /** Creates the strategy on a manager, which it may share with others. */
  public PerRecordStrategy(WatermarkManager manager) {
    this.manager = Objects.requireNonNull(manager, "manager");
  }

  @Override
  public void process(long[] times, int offset, int length, BatchResult result) {
    Objects.checkFromIndexSize(offset, length, times.length);
    result.begin(length);
    WatermarkManager manager = this.manager; // Each volatile read would reload the field.
    futureLimit = manager.knownFutureLimit();
    advances = 0;
    int untimed = 0;
    for (int at = offset, end = offset + length; at < end; at++) {
      long time = times[at];
      if (time == NO_TIME) {
        untimed++;
      } else if (time > futureLimit) {
        finishByTheClock(times, offset, at - offset, untimed, result);
        return;
      } else { // Not through meet, whose index would take a register for every record.
        if (manager.updateUnguarded(time)) {
          advances++;
        }
        if (manager.isLateUnguarded(time).late()) {
          result.markLate(at - offset);
        }
      }
    }
    result.end(length - untimed, advances, 0);
  }

  // Not the default method: copying the times first would be work that the reference need not do.
  @Override
  public <T> void process(
      List<? extends T> records, ToLongFunction<? super T> timeOf, BatchResult result) {
    if (!(records instanceof RandomAccess)) {
      BatchStrategy.super.process(records, timeOf, result);
      return;
    }
    int length = records.size();
    result.begin(length);
    WatermarkManager manager = this.manager;
    futureLimit = manager.knownFutureLimit();
    advances = 0;
    int untimed = 0;
    for (int i = 0; i < length; i++) {
      long time = timeOf.applyAsLong(records.get(i));
      if (time == NO_TIME) {
        untimed++;
      } else if (time > futureLimit) {
        finishByTheClock(restOf(records, timeOf, i, time, result), 0, i, untimed, result);
        return;
      } else {
        meet(manager, time, i, result);
      }
    }
    result.end(length - untimed, advances, 0);
  }

  private static <T> long[] restOf(
      List<? extends T> records,
      ToLongFunction<? super T> timeOf,
      int first,
      long firstTime,
      BatchResult result) {
    long[] times = result.workspace(result.size());
    times[first] = firstTime;
    for (int i = first + 1; i < result.size(); i++) {
      times[i] = timeOf.applyAsLong(records.get(i));
    }
    return times;
  }

  /**
   * Judges the rest of a batch from its first time above the known future limit. That is rare, so
   * it is kept out of the loops above.
   */
  private void finishByTheClock(
      long[] times, int offset, int first, int untimed, BatchResult result) {
    futureLimit = Math.max(futureLimit, manager.readFutureLimit());
    int updates = first - untimed;
    int future = 0;
    for (int i = first; i < result.size(); i++) {
      long time = times[offset + i];
      if (time > futureLimit) {
        future++;
      } else if (time != NO_TIME) {
        updates++;
        meet(manager, time, i, result);
      }
    }
    manager.countFuture(future);
    result.end(updates, advances, future);
  }

  @Override
  public long[] saveState() {
    return SavedState.of(manager.config());
  }

  @Override
  public void restoreState(long[] state) {
    BatchStrategy.super.restoreState(SavedState.values(manager.config(), state));
  }

  private void meet(WatermarkManager manager, long time, int index, BatchResult result) {
    if (manager.updateUnguarded(time)) {
      advances++;
    }
    if (manager.isLateUnguarded(time).late()) {
      result.markLate(index);
    }
  }
}
