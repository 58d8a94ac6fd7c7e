package io.tidemark.strategies;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.core.BatchResult;
import io.tidemark.core.EventTime;
import io.tidemark.core.WatermarkManager;

/** {@code exact}: the reference's answers, from a local copy of W that is published once. */
final class ExactStrategy extends KernelStrategy {
  /*
   * A record moves W only if it lies above W + minAdvance + maxLateness, so that is the ceiling.
   * Between two such records W is constant, and the kernel judges the stretch in blocks.
   *
   * With other writers on the manager, the batch is judged as if their advances came after it.
   * advanceTo then keeps whichever W is greater.
   */

  private final long maxLateness;
  private final long minAdvance;

  ExactStrategy(WatermarkManager manager, Kernel kernel) {
    super(manager, kernel);
    this.maxLateness = manager.config().maxLateness().toMillis();
    this.minAdvance = manager.config().minAdvance().toMillis();
  }

  @Override
  public void process(long[] times, int offset, int length, BatchResult result) {
    if (length == 1) {
      processOne(times[offset], result);
      return;
    }
    begin(times, offset, length, manager.guardClock(), result);
    long found = manager.currentWatermark();
    setLimits(found);
    walk(times, offset, offset + length, result);
    manager.noteEventTime(lastUsableTime(times, offset, offset + length));
    if (watermark != found) {
      countUpdate(manager.advanceTo(watermark));
    }
    end(result);
  }

  // A local W saves nothing on one record, and setting it up costs a third as much again.
  private void processOne(long time, BatchResult result) {
    result.begin(1);
    long now = manager.guardClock();
    int moves = manager.update(time, now) ? 1 : 0;
    if (manager.isLate(time, now).late()) {
      result.markLate(0);
    }
    result.end(moves, moves, time > manager.futureLimit(now) ? 1 : 0);
  }

  @Override
  boolean rise(long time) {
    setLimits(EventTime.minus(time, maxLateness));
    return false;
  }

  private void setLimits(long local) {
    watermark = local;
    ceiling =
        local == NO_TIME
            ? NO_TIME
            : Math.min(EventTime.plus(EventTime.plus(local, minAdvance), maxLateness), futureLimit);
  }

  private long lastUsableTime(long[] times, int from, int to) {
    for (int i = to - 1; i >= from; i--) {
      if (times[i] != NO_TIME && times[i] <= futureLimit) {
        return times[i];
      }
    }
    return NO_TIME;
  }
}
