package io.tidemark.flink;

import io.tidemark.core.WatermarkConfig;
import java.time.Duration;
import org.apache.flink.runtime.metrics.groups.TaskIOMetricGroup;
import org.apache.flink.streaming.api.operators.util.PausableRelativeClock;
import org.apache.flink.streaming.runtime.tasks.ProcessingTimeService;

/**
 * Calls back on the task thread once the idle timeout, if there is one, has passed since the last
 * {@link #restart}. Backpressure is not silence, so its clock stands still while the task's output
 * is blocked, as that of Flink's own idleness does.
 */
final class IdleTimer implements AutoCloseable {
  // Flink's timer arithmetic would wrap on the longest timeouts, so those are waited out in steps.
  private static final long LONGEST_WAIT = Duration.ofDays(1).toMillis();

  private final boolean enabled;
  private final long timeout;
  private final ProcessingTimeService timers;
  private final TaskIOMetricGroup backpressure;
  private final PausableRelativeClock clock;
  private final Runnable onTimeout;
  private long restartedAt;
  private boolean waiting;

  IdleTimer(
      WatermarkConfig config,
      ProcessingTimeService timers,
      TaskIOMetricGroup backpressure,
      Runnable onTimeout) {
    this.enabled = config.idleTimeout().isPresent();
    this.timeout = Math.max(1, config.idleTimeout().orElse(Duration.ZERO).toMillis());
    this.timers = timers;
    this.backpressure = backpressure;
    this.clock = new PausableRelativeClock(timers.getClock());
    this.onTimeout = onTimeout;
    backpressure.registerBackPressureListener(clock);
  }

  /** Starts the timeout anew. A timer that is already set stays, and finds out when it fires. */
  void restart() {
    if (enabled) {
      restartedAt = clock.relativeTimeMillis();
      if (!waiting) {
        waiting = true;
        checkAfter(timeout);
      }
    }
  }

  private void checkAfter(long millis) {
    long due = timers.getCurrentProcessingTime() + Math.min(millis, LONGEST_WAIT);
    var unused = timers.registerTimer(due, time -> check()); // A failure fails the task.
  }

  private void check() {
    long silence = clock.relativeTimeMillis() - restartedAt;
    if (silence < timeout) {
      checkAfter(timeout - silence);
    } else {
      waiting = false;
      onTimeout.run();
    }
  }

  @Override
  public void close() {
    backpressure.unregisterBackPressureListener(clock);
  }
}
