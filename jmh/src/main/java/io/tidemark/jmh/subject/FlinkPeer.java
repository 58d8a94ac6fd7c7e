package io.tidemark.jmh.subject;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.core.BatchResult;
import java.time.Duration;
import java.util.List;
import java.util.function.ToLongFunction;
import org.apache.flink.api.common.eventtime.BoundedOutOfOrdernessWatermarks;
import org.apache.flink.api.common.eventtime.Watermark;
import org.apache.flink.api.common.eventtime.WatermarkOutput;

/**
 * Flink's bounded-out-of-orderness generator: it sees every record and emits once a batch, where
 * the engine would on a timer. Its watermark is inclusive, so a record at or below it is late.
 */
final class FlinkPeer implements Peer, WatermarkOutput {
  private static final Object UNREAD_EVENT = new Object();

  private final BoundedOutOfOrdernessWatermarks<Object> generator;
  private long emitted = Long.MIN_VALUE;

  FlinkPeer(Duration maxLateness) {
    generator = new BoundedOutOfOrdernessWatermarks<>(maxLateness);
  }

  @Override
  public void process(long[] times, int offset, int length, BatchResult result) {
    result.begin(length);
    long last = emitted;
    for (int i = 0; i < length; i++) {
      meet(times[offset + i], last, i, result);
    }
    emit(result);
  }

  @Override
  public <T> void process(
      List<? extends T> records, ToLongFunction<? super T> timeOf, BatchResult result) {
    int length = records.size();
    result.begin(length);
    long last = emitted;
    for (int i = 0; i < length; i++) {
      meet(timeOf.applyAsLong(records.get(i)), last, i, result);
    }
    emit(result);
  }

  private void meet(long time, long last, int index, BatchResult result) {
    generator.onEvent(UNREAD_EVENT, time, this);
    if (time <= last && time != NO_TIME) {
      result.markLate(index);
    }
  }

  private void emit(BatchResult result) {
    long before = emitted;
    generator.onPeriodicEmit(this);
    result.end(1, emitted > before ? 1 : 0, 0);
  }

  @Override
  public long watermark() {
    return emitted == Long.MIN_VALUE ? NO_TIME : emitted + 1;
  }

  @Override
  public void emitWatermark(Watermark watermark) {
    emitted = watermark.getTimestamp();
  }

  @Override
  public void markIdle() {}

  @Override
  public void markActive() {}
}
