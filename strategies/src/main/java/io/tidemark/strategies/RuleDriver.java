package io.tidemark.strategies;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.core.BatchResult;
import io.tidemark.core.EventTime;
import io.tidemark.core.SavedState;
import io.tidemark.core.WatermarkManager;
import java.nio.LongBuffer;
import java.util.Objects;
import java.util.function.Supplier;

/** Does what {@code per-record} does, but with the bound of a {@link BoundRule}. */
final class RuleDriver implements AdaptiveStrategy {
  /*
   * The bound changes only after a late record or at the end of a stretch. Stretches are counted
   * in timed records and run on from one batch into the next, so the cuts between batches change
   * no verdict. In between, the loop keeps everything in locals and does not call the rule.
   *
   * As in exact, W is read once a batch and published once. With other writers on the manager the
   * batch is judged as if their advances came after it.
   */

  private static final int OWN_STATE_LENGTH = 4;

  private final String name;
  private final WatermarkManager manager;
  private final Supplier<BoundRule> rules;
  private final long cap;
  private final long minAdvance;

  private BoundRule rule;
  private long greatestTime = NO_TIME;
  private long worstInStretch;
  private int recordsInStretch;

  // These hold only during a batch.
  private long watermark;
  private long lastTime;

  RuleDriver(String name, WatermarkManager manager, Supplier<BoundRule> rules) {
    this.name = name;
    this.manager = manager;
    this.rules = rules;
    this.cap = manager.config().maxLatenessUnits();
    this.minAdvance = manager.config().minAdvanceUnits();
    this.rule = rules.get();
  }

  @Override
  public long currentBound() {
    return Math.min(cap, rule.bound());
  }

  @Override
  public void process(long[] times, int offset, int length, BatchResult result) {
    Objects.checkFromIndexSize(offset, length, times.length);
    result.begin(length);
    long futureLimit = manager.futureLimit(manager.guardClock());
    long found = manager.currentWatermark();
    watermark = found;
    lastTime = NO_TIME;
    int future = 0;
    for (int i = offset, end = offset + length; i < end; ) {
      int stretch = rule.stretch();
      int stop = i + Math.min(end - i, Math.max(1, stretch - recordsInStretch));
      i = takeOnTime(times, i, stop, futureLimit);
      if (i < stop) {
        if (times[i] > futureLimit) {
          future++;
        } else if (times[i] != NO_TIME) {
          result.markLate(i - offset);
          takeLate(times[i]);
        }
        i++;
      }
      if (recordsInStretch >= stretch) {
        rule.endStretch(recordsInStretch, worstInStretch, greatestTime);
        recordsInStretch = 0;
        worstInStretch = 0;
      }
    }
    manager.noteEventTime(lastTime);
    manager.countLate(result.lateCount());
    manager.countFuture(future);
    int updates = watermark == found ? 0 : 1;
    result.end(updates, updates == 1 && manager.advanceTo(watermark) ? 1 : 0, future);
  }

  /** Takes records up to the first that is late, untimed or future, and returns its index. */
  private int takeOnTime(long[] times, int from, int to, long futureLimit) {
    long bound = currentBound();
    long minAdvance = this.minAdvance;
    long greatest = greatestTime;
    long worst = worstInStretch;
    // An untimed record is below this too, so one comparison finds both.
    long floor = Math.max(watermark, NO_TIME + 1);
    long ceiling = watermark == NO_TIME ? NO_TIME : ceiling(watermark, bound, minAdvance);
    int i = from;
    for (; i < to; i++) {
      long time = times[i];
      if (time < floor || time > futureLimit) {
        break;
      }
      if (time > ceiling) {
        floor = EventTime.minus(time, bound);
        ceiling = ceiling(floor, bound, minAdvance);
      }
      greatest = Chain.later(greatest, time);
      worst = Chain.later(worst, distance(time, greatest));
    }
    if (i > from) {
      watermark = floor;
      lastTime = times[i - 1];
      greatestTime = greatest;
      worstInStretch = worst;
      recordsInStretch += i - from;
    }
    return i;
  }

  private void takeLate(long time) {
    // After advanceTo even the greatest time can be late.
    greatestTime = Math.max(greatestTime, time);
    long disorder = distance(time, greatestTime);
    lastTime = time;
    worstInStretch = Math.max(worstInStretch, disorder);
    recordsInStretch++;
    rule.late(disorder);
  }

  /** Returns the greatest time that does not move W. */
  private static long ceiling(long watermark, long bound, long minAdvance) {
    return EventTime.plus(EventTime.plus(watermark, minAdvance), bound);
  }

  /** Returns {@code later - earlier}, or {@link Long#MAX_VALUE} if that is less. */
  static long distance(long earlier, long later) {
    long difference = later - earlier;
    return difference < 0 ? Long.MAX_VALUE : difference;
  }

  @Override
  public long[] saveState() {
    LongBuffer state = LongBuffer.allocate(OWN_STATE_LENGTH + rule.stateLength());
    state.put(name.hashCode()).put(greatestTime);
    rule.save(state);
    state.put(worstInStretch).put(recordsInStretch);
    return SavedState.of(manager.config(), state.array());
  }

  @Override
  public void restoreState(long[] saved) {
    long[] values = SavedState.values(manager.config(), saved);
    int length = OWN_STATE_LENGTH + rule.stateLength();
    if (values.length != length) {
      throw new IllegalArgumentException(
          "the state of " + name + " has " + length + " values, not " + values.length);
    }
    StateReader state = new StateReader(name, values);
    state.whole(name.hashCode(), name.hashCode());
    long greatest = state.time();
    BoundRule restored = rules.get();
    restored.restore(state);
    long worst = state.count();
    recordsInStretch = (int) state.whole(0, AdaptiveRule.LONGEST_PERIOD);
    worstInStretch = worst;
    greatestTime = greatest;
    rule = restored;
  }
}
