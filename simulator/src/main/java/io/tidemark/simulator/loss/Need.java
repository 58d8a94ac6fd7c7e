package io.tidemark.simulator.loss;

import static io.tidemark.simulator.loss.NeedLog.NEVER;

import io.tidemark.core.EventTime;
import io.tidemark.simulator.Disorder;
import io.tidemark.simulator.engine.EngineModel;
import io.tidemark.simulator.engine.Job;
import io.tidemark.simulator.window.FixedWindows;
import io.tidemark.simulator.window.SessionWindows;
import io.tidemark.simulator.window.WindowNumbers;
import io.tidemark.simulator.window.WindowRules;
import io.tidemark.simulator.window.Windows;

/**
 * Gives the least bound at which a record is in all of its windows.
 *
 * <p>In every engine a bound only shifts the horizon: it changes neither when ticks fall nor which
 * partition is idle. So one run with a bound of 0 tells each record's fate at every bound.
 */
interface Need {

  /** Takes each timed record in turn, with the horizon that it met at a bound of 0. */
  long of(int partition, long key, long time, long horizon);

  /** Needs above this may be too great. */
  default long exactUpTo() {
    return NEVER - 1;
  }

  /** Whether a record's need depends on the earlier ones of its key. */
  default boolean followsKeys() {
    return false;
  }

  /** Returns what each record would need without those before it, which is no less. */
  default Need alone() {
    return this;
  }

  /**
   * For a job that drops nothing, the horizon that it takes is the time below which a record is
   * late.
   */
  static Need under(Job job) {
    Windows windows = job.windows();
    EngineModel engine = EngineModel.of(job, 0);
    if (windows == null) {
      return (partition, key, time, horizon) ->
          job.droppedFrom(time) <= engine.leastHorizon()
              ? NEVER
              : toKeepOpen(job.droppedFrom(time), horizon);
    }
    WindowRules rules = engine.windowRules();
    long alwaysClosed = engine.leastHorizon();
    if (windows instanceof FixedWindows fixed) {
      WindowNumbers numbers = new WindowNumbers(fixed);
      long firstAllowed = numbers.firstFrom(rules.earliestStart());
      return (partition, key, time, horizon) -> {
        long last = numbers.last(time);
        long end = numbers.end(Math.max(numbers.first(time, last), firstAllowed));
        return last < firstAllowed || end <= alwaysClosed ? NEVER : toKeepOpen(end, horizon);
      };
    }
    long gap = ((SessionWindows) windows).gapMillis();
    if (rules.openSessionSaves()) {
      return new SessionNeeds(gap, rules, SessionNeeds.MOST_PIECES);
    }
    return (partition, key, time, horizon) -> {
      long end = EventTime.plus(time, gap);
      return end <= alwaysClosed ? NEVER : toKeepOpen(end, horizon);
    };
  }

  /** The least bound that holds the horizon below this end. */
  static long toKeepOpen(long end, long horizon) {
    return end > horizon || end == Long.MAX_VALUE
        ? 0
        : EventTime.plus(Disorder.difference(horizon, end), 1);
  }
}
