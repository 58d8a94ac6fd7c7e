package io.tidemark.strategies.policy;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.core.BatchResult;
import io.tidemark.core.BatchStrategy;
import io.tidemark.core.EventTime;
import io.tidemark.core.SavedState;
import io.tidemark.core.WatermarkManager;
import io.tidemark.strategies.kernel.Branchless;
import java.nio.LongBuffer;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.Supplier;

/**
 * Does what {@code per-record} does, but moves W to where a {@link Policy} says. An instance
 * belongs to one thread at a time.
 *
 * <p>W is read once a batch and published once. With other writers on the manager, the batch is
 * judged as if their advances came after it.
 */
public class PolicyStrategy<P extends Policy> implements BatchStrategy {
  private static final int OWN_STATE_LENGTH = 2;

  private final String name;
  private final WatermarkManager manager;
  private final Supplier<P> policies;
  private final long minAdvance;
  private final Observation seen;
  private P policy;

  /** The greatest target that does not move W. */
  private long ceiling = NO_TIME;

  /**
   * Creates the strategy.
   *
   * @param name marks its saved state
   * @param policies makes a new policy now, and one for each restore
   */
  public PolicyStrategy(String name, WatermarkManager manager, Supplier<P> policies) {
    this.name = name;
    this.manager = manager;
    this.policies = policies;
    minAdvance = manager.config().minAdvanceUnits();
    seen = new Observation(manager);
    policy = Objects.requireNonNull(policies.get(), "the policy is null");
  }

  /** Returns the policy in use. */
  protected final P policy() {
    return policy;
  }

  @Override
  public final void process(long[] times, int offset, int length, BatchResult result) {
    Objects.checkFromIndexSize(offset, length, times.length);
    result.begin(length);
    long found = manager.currentWatermark();
    moveTo(found);
    seen.clockRead = false;
    int future = 0;
    if (length == 0) {
      offer(policy.onTick(seen.clock()));
    } else {
      future = judge(times, offset, length, result);
    }
    manager.countLate(result.lateCount());
    manager.countFuture(future);
    int updates = seen.watermark == found ? 0 : 1;
    result.end(updates, updates == 1 && manager.advanceTo(seen.watermark) ? 1 : 0, future);
  }

  /** Returns the number of future records. */
  private int judge(long[] times, int offset, int length, BatchResult result) {
    Observation record = seen;
    Policy rule = policy;
    long futureLimit = manager.knownFutureLimit();
    long last = NO_TIME;
    int future = 0;
    for (int i = 0; i < length; i++) {
      if (length - i > 1 && rule instanceof BoundPolicy bounded) {
        int from = offset + i;
        i +=
            takeQuiet(
                bounded,
                times,
                from,
                Math.min(length - i - 1, bounded.quietRecords()),
                futureLimit);
        last = offset + i > from ? times[offset + i - 1] : last;
      }
      long time = times[offset + i];
      if (time > futureLimit) {
        futureLimit = Math.max(futureLimit, manager.readFutureLimit(record.clockMillis()));
      }
      if (time > futureLimit) {
        future++;
      } else if (time != NO_TIME) {
        last = time;
        record.time = time;
        record.greatestTime = Branchless.later(record.greatestTime, time);
        offer(rule.onRecord(record));
        if (time < record.watermark) {
          result.markLate(i);
        }
      }
    }
    manager.noteEventTime(last);
    return future;
  }

  /** Takes records up to the first that is late, untimed or future, and returns their number. */
  private int takeQuiet(BoundPolicy rule, long[] times, int from, int most, long futureLimit) {
    long bound = rule.bound();
    long greatest = seen.greatestTime;
    long worst = 0;
    // An untimed record is below this too, so one comparison finds both.
    long low = Math.max(seen.watermark, NO_TIME + 1);
    long high =
        ceiling == NO_TIME ? NO_TIME : Math.min(EventTime.plus(ceiling, bound), futureLimit);
    int i = from;
    for (int end = from + most; i < end; i++) {
      long time = times[i];
      if (time < low) {
        break;
      }
      if (time > high) {
        if (time > futureLimit) {
          break;
        }
        moveTo(EventTime.minus(time, bound));
        low = seen.watermark;
        high = Math.min(EventTime.plus(ceiling, bound), futureLimit);
      }
      greatest = Branchless.later(greatest, time);
      worst = Branchless.later(worst, greatest - time);
    }
    seen.greatestTime = greatest;
    rule.onQuietRecords(i - from, worst);
    return i - from;
  }

  private void offer(long target) {
    if (target > ceiling) {
      moveTo(target);
    }
  }

  private void moveTo(long target) {
    seen.watermark = target;
    ceiling = target == NO_TIME ? NO_TIME : EventTime.plus(target, minAdvance);
  }

  @Override
  public final long[] saveState() {
    long[] learnt = policy.saveState();
    LongBuffer state = LongBuffer.allocate(OWN_STATE_LENGTH + learnt.length);
    state.put(name.hashCode()).put(seen.greatestTime).put(learnt);
    return SavedState.of(manager.config(), state.array());
  }

  @Override
  public final void restoreState(long[] saved) {
    long[] values = SavedState.values(manager.config(), saved);
    if (values.length < OWN_STATE_LENGTH || values[0] != name.hashCode()) {
      throw new IllegalArgumentException("this is no state of " + name);
    }
    P restored = policies.get();
    restored.restoreState(Arrays.copyOfRange(values, OWN_STATE_LENGTH, values.length));
    policy = restored;
    seen.greatestTime = values[1];
  }
}
