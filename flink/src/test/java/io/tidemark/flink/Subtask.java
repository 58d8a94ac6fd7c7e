package io.tidemark.flink;

import static java.time.Duration.ZERO;
import static java.time.Duration.ofMillis;

import io.tidemark.core.LatePolicy;
import io.tidemark.core.WatermarkConfig;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.runtime.checkpoint.OperatorSubtaskState;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.streaming.runtime.watermarkstatus.WatermarkStatus;
import org.apache.flink.streaming.util.OneInputStreamOperatorTestHarness;
import org.apache.flink.util.InstantiationUtil;
import org.apache.flink.util.OutputTag;

/** A batch operator in Flink's harness, on a manual clock. Each record is its own event time. */
final class Subtask extends OneInputStreamOperatorTestHarness<List<Long>, Long> {
  static final int MAX_PARALLELISM = 8;
  static final OutputTag<Long> LATE = new OutputTag<>("late", Types.LONG);
  static final WatermarkConfig CONFIG =
      WatermarkConfig.defaults()
          .withMaxLateness(ofMillis(10))
          .withMinAdvance(ZERO)
          .withLatePolicy(LatePolicy.DROP)
          .withoutMaxFutureSkew()
          .withIdleTimeout(ofMillis(1000));

  private Subtask(BatchWatermarks<Long> spec, int parallelism, int index) throws Exception {
    super(InstantiationUtil.clone(spec.operator()), MAX_PARALLELISM, parallelism, index);
  }

  static BatchWatermarks<Long> spec(WatermarkConfig config) {
    return BatchWatermarks.of(config, (record, batchTime) -> record, LATE).asOnePartition();
  }

  static Subtask start(BatchWatermarks<Long> spec) throws Exception {
    return start(spec, 1, 0, null);
  }

  static Subtask start(
      BatchWatermarks<Long> spec, int parallelism, int index, OperatorSubtaskState state)
      throws Exception {
    Subtask subtask = new Subtask(spec, parallelism, index);
    subtask.initializeState(state);
    subtask.open();
    return subtask;
  }

  Subtask batch(long... times) throws Exception {
    processElement(new StreamRecord<>(Arrays.stream(times).boxed().toList()));
    return this;
  }

  /** Moves the clock on in small steps, as a real one goes. */
  Subtask waitUntil(long time) throws Exception {
    while (getProcessingTime() < time) {
      setProcessingTime(Math.min(time, Math.max(0, getProcessingTime()) + 50));
    }
    return this;
  }

  /** Takes the main output: a record as its timestamp or "untimed", "wm 9", "idle", "active". */
  List<String> drain() {
    List<String> events = new ArrayList<>();
    for (Object event = getOutput().poll(); event != null; event = getOutput().poll()) {
      if (event instanceof Watermark mark) {
        events.add(mark.equals(Watermark.MAX_WATERMARK) ? "end" : "wm " + mark.getTimestamp());
      } else if (event instanceof WatermarkStatus status) {
        events.add(status.isIdle() ? "idle" : "active");
      } else {
        StreamRecord<?> record = (StreamRecord<?>) event;
        events.add(record.hasTimestamp() ? Long.toString(record.getTimestamp()) : "untimed");
      }
    }
    return events;
  }

  /** Returns the timestamps in the side output. */
  List<Long> late() {
    var records = getSideOutput(LATE);
    return records == null ? List.of() : records.stream().map(StreamRecord::getTimestamp).toList();
  }

  /** Returns the late, dropped and future counters. */
  List<Long> counts() {
    SubtaskMetrics metrics = metrics();
    return List.of(metrics.late.getCount(), metrics.dropped.getCount(), metrics.future.getCount());
  }

  SubtaskMetrics metrics() {
    return ((BatchOperator<?>) getOperator()).reported;
  }
}
