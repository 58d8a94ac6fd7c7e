package io.tidemark.jmh.merge;

import static io.tidemark.core.EventTime.NO_TIME;

import org.apache.flink.runtime.event.WatermarkEvent;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.io.PushingAsyncDataInput.DataOutput;
import org.apache.flink.streaming.runtime.streamrecord.LatencyMarker;
import org.apache.flink.streaming.runtime.streamrecord.RecordAttributes;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.streaming.runtime.watermarkstatus.StatusWatermarkValve;
import org.apache.flink.streaming.runtime.watermarkstatus.WatermarkStatus;

/**
 * Flink's real valve, with an output that only notes what comes out. The valve takes and emits
 * {@link Watermark} objects; neither escapes here, so the JIT is free to do without them.
 */
class FlinkValve implements MergeSubject, DataOutput<Object> {
  final StatusWatermarkValve valve;
  long emitted;

  FlinkValve(int inputs) {
    this.valve = new StatusWatermarkValve(inputs);
  }

  @Override
  public long accept(int input, long watermark) throws Exception {
    emitted = NO_TIME;
    valve.inputWatermark(new Watermark(watermark), input, this);
    return emitted;
  }

  @Override
  public void emitWatermark(Watermark watermark) {
    emitted = watermark.getTimestamp();
  }

  @Override
  public void emitWatermark(WatermarkEvent event) {
    throw notFromValve(event);
  }

  @Override
  public void emitWatermarkStatus(WatermarkStatus status) {}

  @Override
  public void emitRecord(StreamRecord<Object> record) {
    throw notFromValve(record);
  }

  @Override
  public void emitLatencyMarker(LatencyMarker marker) {
    throw notFromValve(marker);
  }

  @Override
  public void emitRecordAttributes(RecordAttributes attributes) {
    throw notFromValve(attributes);
  }

  private static IllegalStateException notFromValve(Object element) {
    return new IllegalStateException("a valve does not emit " + element);
  }
}
