package io.tidemark.flink;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.core.EventTime;
import io.tidemark.core.WatermarkManager;
import io.tidemark.core.partition.IdleDetector;
import org.apache.flink.api.common.eventtime.Watermark;
import org.apache.flink.api.common.eventtime.WatermarkGenerator;
import org.apache.flink.api.common.eventtime.WatermarkOutput;
import org.apache.flink.util.clock.RelativeClock;

/** Feeds one split's timed records to a manager, and tells Flink its W and its idleness. */
final class SplitGenerator<T> implements WatermarkGenerator<T> {
  final IdleDetector.Input timer;
  private final SubtaskSplits subtask;
  private final WatermarkManager manager;
  private final SplitBound bound;
  private final boolean immediate;
  private long emitted = NO_TIME;
  private boolean sawRecord;
  private boolean markedIdle;

  // Set when it wakes: where the subtask's watermark is, and where the job's may be.
  private long merged = NO_TIME;
  private long atRiskBelow = NO_TIME;

  /** Flink stops the activity clock under backpressure, and while alignment pauses the split. */
  SplitGenerator(
      SubtaskSplits subtask,
      WatermarkManager manager,
      SplitBound bound,
      boolean immediate,
      RelativeClock activityClock) {
    this.subtask = subtask;
    this.manager = manager;
    this.bound = bound;
    this.immediate = immediate;
    this.timer = subtask.idleness.newInput(activityClock::relativeTimeMillis);
    this.merged = subtask.merged();
    subtask.created(this);
  }

  @Override
  public void onEvent(T event, long time, WatermarkOutput output) {
    // Neither is activity: a device with a wrong clock would else stop event time for the job.
    if (time == NO_TIME || subtask.setAside(time)) {
      return;
    }
    if (timer.isIdle()) {
      wake(time);
    }
    timer.saw(time);
    sawRecord = true;
    if (time < merged) {
      subtask.metrics.behindMerge.inc();
    } else if (time < atRiskBelow) {
      subtask.metrics.atRisk.inc();
    }
    if (bound.update(time)) {
      if (immediate) {
        emit(output);
      }
    } else if (time < manager.currentWatermark()) {
      subtask.metrics.late.inc();
    }
  }

  private void wake(long time) {
    long now = subtask.clock.getAsLong();
    merged = subtask.merged();
    if (subtask.allIdle()) {
      atRiskBelow = EventTime.minus(timer.expectedMillis(now), bound.millis());
    }
    timer.wake(time, now);
  }

  @Override
  public void onPeriodicEmit(WatermarkOutput output) {
    subtask.call(this);
    boolean idle = subtask.isIdle(this);
    if (idle && !markedIdle) {
      output.markIdle();
    } else if (!idle && (markedIdle || sawRecord)) {
      output.markActive();
    }
    markedIdle = idle;
    sawRecord = false;
    emit(output);
  }

  boolean isMarkedIdle() {
    return markedIdle;
  }

  long watermark() {
    return manager.currentWatermark();
  }

  long watermarkToEmit() {
    return subtask.idleness.isHolding() ? emitted : watermark();
  }

  long boundMillis() {
    return bound.millis();
  }

  private void emit(WatermarkOutput output) {
    long watermark = watermarkToEmit();
    if (FlinkTime.inclusive(watermark) > FlinkTime.inclusive(emitted)) {
      emitted = watermark;
      output.emitWatermark(new Watermark(FlinkTime.inclusive(watermark)));
    }
  }
}
