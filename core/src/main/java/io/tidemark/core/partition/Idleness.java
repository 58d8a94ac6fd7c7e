package io.tidemark.core.partition;

import io.tidemark.core.WatermarkConfig;
import java.time.Duration;
import java.util.function.LongSupplier;

/**
 * Whether one partition is idle, and its leaving and rejoining the merge. {@link #sleep} and {@link
 * #wake} are called under the lock of its {@link Inbox}, and the timer belongs to its worker.
 */
final class Idleness {
  private final PartitionStateManager state;
  private final SharedMerge merge;
  private final LongSupplier clock;
  private final boolean guarded;
  private final boolean timesOut;
  private final long timeoutMillis;
  private long lastHeard;
  private volatile boolean idle;

  Idleness(
      PartitionStateManager state, SharedMerge merge, WatermarkConfig config, LongSupplier clock) {
    this.state = state;
    this.merge = merge;
    this.clock = clock;
    this.guarded = config.maxFutureSkew().isPresent();
    this.timesOut = config.idleTimeout().isPresent();
    this.timeoutMillis = roundedUp(config.idleTimeout().orElse(Duration.ZERO));
  }

  // The clock counts whole milliseconds, and a partition must not idle early.
  private static long roundedUp(Duration timeout) {
    return timeout.plusNanos(999_999).toMillis();
  }

  boolean isIdle() {
    return idle;
  }

  /** Restarts the timer, for a batch with a timed record. */
  void heard() {
    lastHeard = state.stopwatch.elapsed();
  }

  /** Returns the time since the last timed record, or since the start. */
  long silentMillis() {
    return state.stopwatch.elapsed() - lastHeard;
  }

  /** Returns whether the partition is active although its timer has run out. */
  boolean isOverdue() {
    return timesOut && !idle && silentMillis() >= timeoutMillis;
  }

  /** Returns how long the timer has yet to run, or {@link Alarm#NEVER} if it is not running. */
  long millisLeft() {
    return timesOut && !idle ? Math.max(0, timeoutMillis - silentMillis()) : Alarm.NEVER;
  }

  /** Returns the greatest time that counts as one, for records that no batch has yet. */
  long futureLimitNow() {
    return guarded ? state.futureLimit(clock.getAsLong()) : Long.MAX_VALUE;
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
