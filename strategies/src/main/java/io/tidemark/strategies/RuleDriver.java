package io.tidemark.strategies;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.core.BatchResult;
import io.tidemark.core.EventTime;
import io.tidemark.core.SavedState;
import io.tidemark.core.WatermarkManager;
import io.tidemark.strategies.adaptive.BoundRule;
import io.tidemark.strategies.adaptive.StateReader;
import io.tidemark.strategies.kernel.Branchless;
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

  // These follow from the rule and the manager, and are kept so that a short batch starts cheaply.
  private int stretch;
  private long bound;
  private long watermark = NO_TIME;

  /** The greatest time that does not move W. */
  private long ceiling;

  RuleDriver(String name, WatermarkManager manager, Supplier<BoundRule> rules) {
    this.name = name;
    this.manager = manager;
    this.rules = rules;
    this.cap = manager.config().maxLatenessUnits();
    this.minAdvance = manager.config().minAdvanceUnits();
    this.rule = rules.get();
    askRule();
  }

  @Override
  public long currentBound() {
    return bound;
  }

  @Override
  public void process(long[] times, int offset, int length, BatchResult result) {
    Objects.checkFromIndexSize(offset, length, times.length);
    result.begin(length);
    long futureLimit = manager.knownFutureLimit();
    boolean clockRead = false;
    long found = manager.currentWatermark();
    if (found != watermark) {
      moveTo(found);
    }
    int end = offset + length;
    int future = 0;
    for (int i = offset; i < end; ) {
      int stop = i + Math.min(end - i, stretch - recordsInStretch);
      if (stop - i > 1) {
        i = takeOnTime(times, i, stop, futureLimit);
      }
      if (i < stop) {
        if (times[i] > futureLimit && !clockRead) {
          clockRead = true;
          futureLimit = Math.max(futureLimit, manager.readFutureLimit());
        }
        future += takeOne(times[i], futureLimit, i - offset, result);
        i++;
      }
      if (recordsInStretch == stretch) {
        endStretch();
      }
    }
    while (end > offset && (times[end - 1] == NO_TIME || times[end - 1] > futureLimit)) {
      end--;
    }
    if (end > offset) {
      manager.noteEventTime(times[end - 1]);
    }
    manager.countLate(result.lateCount());
    manager.countFuture(future);
    int updates = watermark == found ? 0 : 1;
    result.end(updates, updates == 1 && manager.advanceTo(watermark) ? 1 : 0, future);
  }

  /** Takes any record, and returns 1 if it is future. */
  private int takeOne(long time, long futureLimit, int index, BatchResult result) {
    if (time > futureLimit) {
      return 1;
    }
    if (time != NO_TIME) {
      greatestTime = Branchless.later(greatestTime, time);
      worstInStretch = Branchless.later(worstInStretch, greatestTime - time);
      recordsInStretch++;
      if (time > ceiling) {
        moveTo(EventTime.minus(time, bound));
      } else if (time < watermark) {
        result.markLate(index);
        tellLate(BoundRule.distance(time, greatestTime));
      }
    }
    return 0;
  }

  /** Takes records up to the first that is late, untimed or future, and returns its index. */
  private int takeOnTime(long[] times, int from, int to, long futureLimit) {
    long greatest = greatestTime;
    long worst = worstInStretch;
    // An untimed record is below this too, so one comparison finds both.
    long low = Math.max(watermark, NO_TIME + 1);
    long high = Math.min(ceiling, futureLimit);
    int i = from;
    for (; i < to; i++) {
      long time = times[i];
      if (time < low) {
        break;
      }
      if (time > high) {
        if (time > futureLimit) {
          break;
        }
        moveTo(EventTime.minus(time, bound));
        low = watermark;
        high = Math.min(ceiling, futureLimit);
      }
      greatest = Branchless.later(greatest, time);
      worst = Branchless.later(worst, greatest - time);
    }
    greatestTime = greatest;
    worstInStretch = worst;
    recordsInStretch += i - from;
    return i;
  }

  private void tellLate(long disorder) {
    // The plain differences pass over a disorder too great for a long. Such a record is late.
    worstInStretch = Branchless.later(worstInStretch, disorder);
    if (rule.late(disorder)) {
      setBound();
    }
  }

  private void endStretch() {
    rule.endStretch(recordsInStretch, worstInStretch, greatestTime);
    recordsInStretch = 0;
    worstInStretch = 0;
    askRule();
  }

  private void askRule() {
    // A state that was saved under another share may already be past its stretch.
    stretch = Math.max(rule.stretch(), recordsInStretch + 1);
    setBound();
  }

  private void setBound() {
    bound = Math.min(cap, rule.bound());
    moveTo(watermark);
  }

  private void moveTo(long target) {
    watermark = target;
    ceiling =
        target == NO_TIME ? NO_TIME : EventTime.plus(EventTime.plus(target, minAdvance), bound);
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
    recordsInStretch = (int) state.whole(0, BoundRule.LONGEST_STRETCH);
    worstInStretch = worst;
    greatestTime = greatest;
    rule = restored;
    askRule();
  }
}
