package io.tidemark.flink;

import io.tidemark.core.StallWarnings;
import io.tidemark.core.WatermarkConfig;
import io.tidemark.core.partition.IdleDetector;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import org.apache.flink.runtime.metrics.groups.TaskIOMetricGroup;
import org.apache.flink.streaming.api.operators.util.PausableRelativeClock;
import org.apache.flink.streaming.runtime.tasks.ProcessingTimeService;

/**
 * Watches a {@link BatchOperator} for idleness and stalls, on the task thread. Backpressure is not
 * silence, so its clock stands still while the task's output is blocked, as that of a source does.
 */
final class OperatorTimers implements AutoCloseable {
  private static final long LONGEST_TICK_MILLIS = 200;
  private static final String INPUT_STALLED =
      "its input's watermark has not risen for a minute or more, and holds the watermark back. If a"
          + " split is silent, set idleTimeout on the source's strategy. If the input never has"
          + " watermarks, give forSource() to the source, or use asOnePartition()";

  final IdleDetector idleness;
  final IdleDetector.Input input;
  private final WatermarkConfig config;
  private final ProcessingTimeService service;
  private final TaskIOMetricGroup backpressure;
  private final PausableRelativeClock clock;
  private final StallWarnings stalls;
  private final long tickMillis;
  private long lastCeiling;
  private long heldSince;

  OperatorTimers(
      WatermarkConfig config,
      ProcessingTimeService service,
      TaskIOMetricGroup backpressure,
      Consumer<String> warn) {
    this.config = config;
    this.service = service;
    this.backpressure = backpressure;
    this.clock = new PausableRelativeClock(service.getClock());
    this.idleness = new IdleDetector(config, service::getCurrentProcessingTime);
    this.input = idleness.newInput(clock::relativeTimeMillis);
    this.stalls = new StallWarnings(warn);
    this.heldSince = clock.relativeTimeMillis();
    long timeout = config.idleTimeout().map(Duration::toMillis).orElse(Long.MAX_VALUE);
    this.tickMillis = Math.max(1, Math.min(timeout / 4, LONGEST_TICK_MILLIS));
    backpressure.registerBackPressureListener(clock);
  }

  /** Runs the idle timer and then {@code onTick}, again and again. A failure fails the task. */
  void start(Runnable onTick) {
    var unused =
        service.registerTimer(
            service.getCurrentProcessingTime() + tickMillis,
            time -> {
              idleness.tick(List.of(input));
              onTick.run();
              start(onTick);
            });
  }

  /** Warns if the lesser of the subtask's own W and its input's has long stood still. */
  void warnOfStall(long own, long ceiling) {
    long now = clock.relativeTimeMillis();
    if (own < ceiling || ceiling != lastCeiling) {
      heldSince = now;
      lastCeiling = ceiling;
    }
    if (own >= ceiling) {
      stalls.check(now - heldSince, now, INPUT_STALLED);
    } else if (!input.isIdle()) {
      stalls.check("this subtask", input.silentMillis(), 0, config, now);
    }
  }

  @Override
  public void close() {
    backpressure.unregisterBackPressureListener(clock);
  }
}
