package io.tidemark.core.partition;

import io.tidemark.core.WatermarkConfig;
import java.util.function.LongSupplier;

/**
 * Whether one partition is idle, and its leaving and rejoining the merge. {@link #sleep} and {@link
 * #wake} are called under the lock of its {@link Inbox}.
 */
final class Idleness {
  private final PartitionStateManager state;
  private final SharedMerge merge;
  private final LongSupplier clock;
  private final boolean needsClock;
  private volatile boolean idle;

  Idleness(
      PartitionStateManager state, SharedMerge merge, WatermarkConfig config, LongSupplier clock) {
    this.state = state;
    this.merge = merge;
    this.clock = clock;
    this.needsClock = config.maxFutureSkew().isPresent() && config.idleTimeout().isPresent();
  }

  boolean isIdle() {
    return idle;
  }

  /** Returns how long the timer has yet to run, or {@link Alarm#NEVER}. For the worker. */
  long millisLeft() {
    return idle ? Alarm.NEVER : state.millisUntilIdle();
  }

  /** Returns the greatest time that counts as one, for records that no batch has yet. */
  long futureLimitNow() {
    return needsClock ? state.futureLimit(clock.getAsLong()) : Long.MAX_VALUE;
  }

  void sleep() {
    idle = true;
    merge.leave(state.partitionId());
  }

  void wake() {
    if (idle) {
      merge.rejoin(state);
      idle = false; // Last: a worker that reads false without the lock goes on to judge.
    }
  }
}
