package io.tidemark.simulator.engine;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.BitSet;

/**
 * Flink's {@code WatermarksWithIdleness}, for all splits at once. A split's timer starts at the
 * first tick that finds no record since the tick before, and the split is idle at the first tick
 * that is more than the timeout after that. A tick costs only what has changed.
 */
final class FlinkIdleness {
  private final SourceTasks tasks;
  private final IdleTimers timers;
  private final BitSet isHeard = new BitSet();
  private IntArrayList heard = new IntArrayList();
  private IntArrayList heardBeforeLastTick = new IntArrayList();

  FlinkIdleness(long timeout, SourceTasks tasks) {
    this.tasks = tasks;
    timers = new IdleTimers(timeout);
  }

  /** Lets the next tick start the timer of every split that stays silent until then. */
  void start() {
    timers.clear();
    heardBeforeLastTick.clear();
    for (int id = 0; id < tasks.splits(); id++) {
      heardBeforeLastTick.add(id);
    }
  }

  /** Since the last tick. */
  boolean hasHeard(int partition) {
    return isHeard.get(partition);
  }

  void hear(int partition) {
    if (!isHeard.get(partition)) {
      isHeard.set(partition);
      heard.add(partition);
      timers.cancel(partition);
      tasks.wake(partition);
    }
  }

  void tick(long clock) {
    IntArrayList before = heardBeforeLastTick;
    for (int i = 0; i < before.size(); i++) {
      if (!isHeard.get(before.getInt(i))) {
        timers.restart(before.getInt(i), clock);
      }
    }
    before.clear();
    isHeard.clear();
    heardBeforeLastTick = heard;
    heard = before;
    while (timers.nextExpiry() < clock) {
      tasks.markIdle(timers.expire());
    }
  }

  /** Asks for the next tick at which a timer can start or expire. */
  void askForTick(Ticks ticks, long clock) {
    if (heardBeforeLastTick.isEmpty()) {
      ticks.askForFirstAfter(timers.nextExpiry());
    } else {
      ticks.askForSoonest(clock);
    }
  }
}
