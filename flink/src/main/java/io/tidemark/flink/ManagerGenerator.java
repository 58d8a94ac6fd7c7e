package io.tidemark.flink;

import io.tidemark.core.EventTime;
import io.tidemark.core.WatermarkManager;
import org.apache.flink.api.common.eventtime.Watermark;
import org.apache.flink.api.common.eventtime.WatermarkGenerator;
import org.apache.flink.api.common.eventtime.WatermarkOutput;
import org.apache.flink.metrics.Counter;

/** Feeds one partition's timed records to a manager, and exports its W. */
final class ManagerGenerator<T> implements WatermarkGenerator<T> {
  private final WatermarkManager manager;
  private final SplitBound bound;
  private final boolean immediate;
  private final Counter late;
  private boolean sawRecord;

  ManagerGenerator(WatermarkManager manager, SplitBound bound, boolean immediate, Counter late) {
    this.manager = manager;
    this.bound = bound;
    this.immediate = immediate;
    this.late = late;
  }

  @Override
  public void onEvent(T event, long time, WatermarkOutput output) {
    sawRecord = true;
    if (bound.update(time)) {
      if (immediate) {
        emit(output);
      }
    } else if (time < manager.currentWatermark()) {
      late.inc();
    }
  }

  @Override
  public void onPeriodicEmit(WatermarkOutput output) {
    if (sawRecord) {
      sawRecord = false;
      // A watermark that has not risen would not end idleness.
      output.markActive();
      emit(output);
    }
  }

  /** Moves W as far as a time allows, even by a step that minAdvance would refuse. */
  void takeAnyStepFor(long time, WatermarkOutput output) {
    long target = EventTime.minus(time, bound.millis());
    if (manager.advanceTo(target) && immediate) {
      emit(output);
    }
  }

  long watermark() {
    return manager.currentWatermark();
  }

  private void emit(WatermarkOutput output) {
    long watermark = FlinkTime.inclusive(manager.currentWatermark());
    if (watermark != FlinkTime.NO_WATERMARK) {
      output.emitWatermark(new Watermark(watermark));
    }
  }
}
