package io.tidemark.flink;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.core.WatermarkManager;
import io.tidemark.core.partition.IdleDetector;
import io.tidemark.strategies.kernel.Branchless;
import org.apache.flink.api.common.eventtime.Watermark;
import org.apache.flink.api.common.eventtime.WatermarkGenerator;
import org.apache.flink.api.common.eventtime.WatermarkOutput;
import org.apache.flink.util.clock.RelativeClock;

/** Feeds one split's timed records to a manager, and tells Flink its W and its idleness. */
final class SplitGenerator<T> implements WatermarkGenerator<T> {
  private static final long ROOM = 1L << 61;

  final IdleDetector.Input timer;
  private final SubtaskSplits subtask;
  private final WatermarkManager manager;
  private final SplitBound bound;
  private final boolean immediate;
  private final long minAdvance;
  private final long maxLateness;
  private long emitted = NO_TIME;
  private boolean sawRecord;
  private boolean markedIdle;

  // Where the subtask's watermark was when this split joined it, or last rejoined.
  private long merged;

  // Most records change only these two, so they reach the manager and the timer later, in settle.
  private long timeAtStep = Long.MAX_VALUE;
  private long greatest;

  // The greatest time that may go that way. NO_TIME while none may.
  private long quickLimit = NO_TIME;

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
    this.minAdvance = manager.config().minAdvanceUnits();
    this.maxLateness = manager.config().maxLatenessUnits();
    this.timer = subtask.idleness.newInput(activityClock::relativeTimeMillis);
    this.merged = subtask.merged();
    subtask.created(this);
  }

  @Override
  public void onEvent(T event, long time, WatermarkOutput output) {
    if (time > quickLimit || time + maxLateness < timeAtStep) {
      settle();
      take(time, output);
      openQuickWay();
    } else {
      timeAtStep = Branchless.ifAbove(time - minAdvance, timeAtStep, time, timeAtStep);
      greatest = Branchless.later(greatest, time);
    }
  }

  /** Lets on-time records pass quickly, if none of them could be counted, emitted or wrap. */
  private void openQuickWay() {
    long watermark = manager.currentWatermark();
    if (sawRecord
        && bound instanceof SplitBound.Fixed
        && watermark >= Math.max(merged, subtask.atRiskBelow())
        && watermark > -ROOM
        && watermark < ROOM
        && (maxLateness | minAdvance) < ROOM) {
      timeAtStep = watermark + maxLateness;
      greatest = NO_TIME;
      quickLimit = Math.min(subtask.futureLimit(), immediate ? timeAtStep + minAdvance : ROOM);
    }
  }

  /** Hands on what the quick way has kept back, and closes it. */
  void settle() {
    if (quickLimit != NO_TIME) {
      quickLimit = NO_TIME;
      manager.advanceTo(timeAtStep - maxLateness);
      if (greatest != NO_TIME) {
        timer.saw(greatest);
      }
    }
    timeAtStep = Long.MAX_VALUE;
  }

  private void take(long time, WatermarkOutput output) {
    // Neither is activity: a device with a wrong clock would else stop event time for the job.
    if (time == NO_TIME || subtask.setAside(time)) {
      return;
    }
    if (!sawRecord) {
      sawRecord = true;
      merged = markedIdle ? subtask.merged() : merged;
      subtask.hears(this);
    }
    timer.saw(time);
    if (time < merged) {
      subtask.metrics.behindMerge.inc();
    } else if (time < subtask.atRiskBelow()) {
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

  @Override
  public void onPeriodicEmit(WatermarkOutput output) {
    settle();
    subtask.call(this);
    boolean idle = subtask.isIdle(this);
    if (idle && !markedIdle) {
      output.markIdle();
    } else if (!idle && (markedIdle || sawRecord)) {
      output.markActive();
    }
    merged = markedIdle ? subtask.merged() : merged;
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
