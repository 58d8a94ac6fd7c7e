package io.tidemark.core.partition;

import io.tidemark.core.WatermarkConfig;
import java.time.Duration;
import java.util.List;

/**
 * The one thread that watches the clock, and rouses each worker whose {@link Alarm} is due. Workers
 * cannot simply sleep until then, because an injected clock moves when it likes.
 */
final class Timekeeper extends CrewThread {
  private static final long LONGEST_TICK_MILLIS = 100;

  private final List<? extends Partition<?>> partitions;
  private final Stopwatch stopwatch;
  private final long tickMillis;
  private final Object pause = new Object();
  private volatile long elapsedMillis;
  private volatile boolean dozing;
  private boolean dismissed;

  Timekeeper(
      Coordinator<?> crew, List<? extends Partition<?>> partitions, PartitionSettings<?> settings) {
    super(crew, "tidemark-timekeeper", "the timekeeper failed");
    this.partitions = partitions;
    this.stopwatch = new Stopwatch(settings.clocks());
    this.tickMillis = tickMillis(settings.config());
  }

  /** Returns the real time between two looks at the clock while an alarm is set. */
  static long tickMillis(WatermarkConfig config) {
    long timeout = config.idleTimeout().map(Duration::toMillis).orElse(Long.MAX_VALUE);
    return Math.max(1, Math.min(timeout / 4, LONGEST_TICK_MILLIS));
  }

  @Override
  void work() throws InterruptedException {
    do {
      stopwatch.read();
      elapsedMillis = stopwatch.elapsed();
      // Before the round: an alarm is either seen in it, or its worker sees this and says so.
      dozing = tickMillis < LONGEST_TICK_MILLIS;
      if (rouseDueWorkers()) {
        dozing = false;
      }
    } while (awaitTick());
  }

  /** Returns whether any alarm was set. */
  private boolean rouseDueWorkers() {
    boolean anySet = false;
    // No iterator: a heap that another thread has filled must not end this one.
    for (int i = 0; i < partitions.size(); i++) {
      Partition<?> partition = partitions.get(i);
      anySet |= partition.alarm.isSet();
      if (partition.alarm.isDue(stopwatch.steady())) {
        partition.alarm.clear();
        partition.inbox.rouse();
      }
    }
    return anySet;
  }

  @SuppressWarnings("WaitNotInLoop") // Waking early only makes for an early tick.
  private boolean awaitTick() throws InterruptedException {
    synchronized (pause) {
      if (!dismissed) {
        pause.wait(dozing ? LONGEST_TICK_MILLIS : tickMillis);
      }
      return !dismissed;
    }
  }

  /** Goes back to the short tick. For a worker that has set its alarm. */
  void alarmSet() {
    if (dozing) {
      synchronized (pause) {
        dozing = false;
        pause.notifyAll();
      }
    }
  }

  /** Ends the thread. Allocates nothing. Any thread. */
  void dismiss() {
    synchronized (pause) {
      dismissed = true;
      pause.notifyAll();
    }
  }

  /** Returns the time from the start to the latest tick. Any thread. */
  long elapsedMillis() {
    return elapsedMillis;
  }
}
