package io.tidemark.simulator.loss;

import static io.tidemark.simulator.loss.NeedLog.NEVER;

import io.tidemark.core.EventTime;
import io.tidemark.simulator.Disorder;
import io.tidemark.simulator.engine.Deployment;
import io.tidemark.simulator.engine.Engine;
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

  /**
   * For a job that drops nothing, the horizon that it takes is the time below which a record is
   * late.
   */
  static Need under(Job job) {
    Windows windows = job.windows();
    // Spark's watermark starts at the epoch, whatever the bound.
    boolean spark = job.engine() == Engine.SPARK && !job.merges(Deployment.Merge.APART);
    long alwaysClosed = spark ? 0 : EventTime.NO_TIME;
    if (windows == null) {
      return (partition, key, time, horizon) ->
          toKeepOpen(job.droppedFrom(time), horizon, alwaysClosed);
    }
    WindowRules rules = job.windowRules();
    if (windows instanceof FixedWindows fixed) {
      WindowNumbers numbers = new WindowNumbers(fixed);
      long firstAllowed = numbers.firstFrom(rules.earliestStart());
      return (partition, key, time, horizon) -> {
        long last = numbers.last(time);
        long end = numbers.end(Math.max(numbers.first(time, last), firstAllowed));
        return last < firstAllowed ? NEVER : toKeepOpen(end, horizon, alwaysClosed);
      };
    }
    long gap = ((SessionWindows) windows).gapMillis();
    if (rules.openSessionSaves()) {
      return new SessionNeeds(gap, rules, SessionNeeds.MOST_PIECES);
    }
    return (partition, key, time, horizon) ->
        toKeepOpen(EventTime.plus(time, gap), horizon, alwaysClosed);
  }

  private static long toKeepOpen(long end, long horizon, long alwaysClosed) {
    return end <= alwaysClosed ? NEVER : toKeepOpen(end, horizon);
  }

  /** The least bound that holds the horizon below this end. */
  static long toKeepOpen(long end, long horizon) {
    return end > horizon || end == Long.MAX_VALUE
        ? 0
        : EventTime.plus(Disorder.difference(horizon, end), 1);
  }
}
