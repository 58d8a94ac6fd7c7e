package io.tidemark.workloads.replay;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.workloads.engine.internal.EngineModel;
import io.tidemark.workloads.replay.internal.ReplayClock;
import io.tidemark.workloads.window.internal.Placement;
import io.tidemark.workloads.window.internal.WindowStore;
import org.jspecify.annotations.Nullable;

/** Runs records through one engine, and tells the observers. Every replay goes through here. */
final class Driver {
  /*
   * source -> engine -> observers. A record first moves the clock, and the engine's timers up to
   * that reading fire. The record then meets the windows as they stand, and only after that moves
   * the watermark. Windows close after each timer and each record.
   */

  private final EngineModel engine;
  private final @Nullable WindowStore windows;
  private final Observer[] observers;
  private final ReplayClock clock = new ReplayClock();
  private final WindowStore.Closing closing = this::tellClosed;
  private int partitions;
  private long records;
  private long now = NO_TIME;

  Driver(EngineModel engine, @Nullable WindowStore windows, Observer... observers) {
    this.engine = engine;
    this.windows = windows;
    this.observers = observers;
  }

  /** Makes sure that the engine has this many partitions. */
  void expect(int count) {
    for (; partitions < count; partitions++) {
      engine.addPartition();
      for (Observer observer : observers) {
        observer.partitionAdded();
      }
    }
  }

  void add(Step step) {
    expect(step.partition + 1);
    step.index = records++;
    moveClock(step);

    long time = step.judgedTime();
    step.horizon = engine.horizon(step.partition);
    step.placement =
        windows == null || time == NO_TIME
            ? Placement.KEPT
            : windows.place(step.partition, step.key, time);
    engine.accept(step.partition, time, now);
    step.late = time < engine.lateBelow(step.partition) && time != NO_TIME;
    closeWindows(step.partition);
    for (Observer observer : observers) {
      observer.afterRecord(step);
    }
  }

  private void moveClock(Step step) {
    boolean wasByArrival = clock.goesByArrival();
    clock.see(step.time, step.arrival);
    step.byArrival = clock.goesByArrival();
    step.newest = clock.newest();
    long reading = clock.getAsLong();
    // The switch from event time to arrival time is no movement, but a new start.
    if (reading != NO_TIME && (now == NO_TIME || step.byArrival != wasByArrival)) {
      now = reading;
      engine.startClock(now);
      closeWindows(step.partition);
    }
    for (long due; (due = engine.nextTimer()) <= reading && due != EngineModel.NEVER; ) {
      waitUntil(due, step);
      engine.fireTimer();
      closeWindows(step.partition);
      for (Observer observer : observers) {
        observer.afterTimer(step);
      }
    }
    waitUntil(reading, step);
  }

  private void waitUntil(long reading, Step step) {
    step.waited = Disorder.difference(reading, now);
    step.clock = reading;
    now = reading;
  }

  private void closeWindows(int partition) {
    if (windows != null) {
      windows.closeThrough(partition, engine.horizon(partition), closing);
    }
  }

  private void tellClosed(long end, long count) {
    for (Observer observer : observers) {
      observer.windowsClosed(end, count, now);
    }
  }
}
