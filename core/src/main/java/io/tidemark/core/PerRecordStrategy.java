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

  /** Creates the strategy on a manager, which it may share with others. */
  public PerRecordStrategy(WatermarkManager manager) {
    this.manager = Objects.requireNonNull(manager, "manager");
  }

  @Override
  public void process(long[] times, int offset, int length, BatchResult result) {
    Objects.checkFromIndexSize(offset, length, times.length);
    result.begin(length);
    WatermarkManager manager = this.manager; // Each volatile read would reload the field.
    long now = manager.guardClock();
    long futureLimit = manager.futureLimit(now);
    int untimed = 0;
    int future = 0;
    int advances = 0;
    for (int i = 0; i < length; i++) {
      long time = times[offset + i];
      if (time == NO_TIME) {
        untimed++;
      } else if (time > futureLimit) {
        future++;
      } else if (meet(manager, time, now, i, result)) {
        advances++;
      }
    }
    manager.countFuture(future);
    result.end(length - untimed - future, advances, future);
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
    long now = manager.guardClock();
    long futureLimit = manager.futureLimit(now);
    int untimed = 0;
    int future = 0;
    int advances = 0;
    for (int i = 0; i < length; i++) {
      long time = timeOf.applyAsLong(records.get(i));
      if (time == NO_TIME) {
        untimed++;
      } else if (time > futureLimit) {
        future++;
      } else if (meet(manager, time, now, i, result)) {
        advances++;
      }
    }
    manager.countFuture(future);
    result.end(length - untimed - future, advances, future);
  }

  @Override
  public long[] saveState() {
    return SavedState.of(manager.config());
  }

  @Override
  public void restoreState(long[] state) {
    BatchStrategy.super.restoreState(SavedState.values(manager.config(), state));
  }

  private static boolean meet(
      WatermarkManager manager, long time, long now, int index, BatchResult result) {
    boolean moved = manager.update(time, now);
    if (manager.isLate(time, now).late()) {
      result.markLate(index);
    }
    return moved;
  }
}
