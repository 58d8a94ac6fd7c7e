package io.tidemark.flink;

import io.tidemark.core.WatermarkManager;
import org.apache.flink.api.common.eventtime.Watermark;
import org.apache.flink.api.common.eventtime.WatermarkGenerator;
import org.apache.flink.api.common.eventtime.WatermarkOutput;
import org.apache.flink.metrics.Counter;

/** Feeds one partition's timed records to a manager, and exports its W. */
final class ManagerGenerator<T> implements WatermarkGenerator<T> {
  private final WatermarkManager manager;
  private final boolean immediate;
  private final Counter late;
  private boolean sawRecord;

  ManagerGenerator(WatermarkManager manager, boolean immediate, Counter late) {
    this.manager = manager;
    this.immediate = immediate;
    this.late = late;
  }

  @Override
  public void onEvent(T event, long time, WatermarkOutput output) {
    sawRecord = true;
    if (manager.update(time)) {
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
      // Flink wakes an idle partition only for a greater watermark, which minAdvance may withhold.
      output.markActive();
      emit(output);
    }
  }

  private void emit(WatermarkOutput output) {
    long watermark = FlinkTime.inclusive(manager.currentWatermark());
    if (watermark != FlinkTime.NO_WATERMARK) {
      output.emitWatermark(new Watermark(watermark));
    }
  }
}
