package io.tidemark.flink;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.core.BatchResult;
import io.tidemark.core.BatchStrategy;
import io.tidemark.core.LatePolicy;
import io.tidemark.core.LateWarnings;
import io.tidemark.core.WatermarkManager;
import java.util.List;
import org.apache.flink.api.common.TaskInfo;
import org.apache.flink.runtime.jobgraph.JobType;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.runtime.state.StateSnapshotContext;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.BoundedOneInput;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.streaming.runtime.watermarkstatus.WatermarkStatus;

/** The operator behind {@link BatchWatermarks}. Flink calls it from the task's one thread. */
@SuppressWarnings("NullAway.Init") // Flink ships an operator first, and then initialises it.
final class BatchOperator<T> extends AbstractStreamOperator<T>
    implements OneInputStreamOperator<List<T>, T>, BoundedOneInput {
  private static final long serialVersionUID = 1;

  private final BatchWatermarks<T> spec;

  private transient WatermarkManager manager;
  private transient BatchStrategy strategy;
  private transient PartitionCheckpoint checkpoint;
  private transient BatchResult result;
  private transient long[] times;
  private transient RecordEmitter<T> records;
  private transient Counts counts;
  private transient LateWarnings warnings;
  private transient IdleTimer idleTimer;
  private transient long emittedWatermark;
  private transient boolean idle;
  private transient boolean finished;

  BatchOperator(BatchWatermarks<T> spec) {
    this.spec = spec;
  }

  @Override
  public void initializeState(StateInitializationContext context) throws Exception {
    super.initializeState(context);
    TaskInfo task = getRuntimeContext().getTaskInfo();
    manager =
        new WatermarkManager(
            task.getIndexOfThisSubtask(),
            spec.config(),
            getProcessingTimeService()::getCurrentProcessingTime);
    strategy =
        inBatchMode()
            ? new NoneLate(manager)
            : spec.createStrategy(manager, getUserCodeClassloader());
    Census census =
        new Census(
            getRuntimeContext().getGlobalAggregateManager(), getOperatorID().toString(), task);
    checkpoint =
        new PartitionCheckpoint(context.getOperatorStateStore(), task, spec.strategyName(), census);
    if (!inBatchMode()) {
      checkpoint.restore(manager, strategy);
    }
  }

  // The job's type and not its configured mode, which may be AUTOMATIC.
  private boolean inBatchMode() {
    return getContainingTask().getEnvironment().getJobType() == JobType.BATCH;
  }

  @Override
  public void snapshotState(StateSnapshotContext context) throws Exception {
    super.snapshotState(context);
    checkpoint.save(
        context.getCheckpointId(), manager.currentWatermark(), strategy.saveState(), idle);
  }

  @Override
  public void open() throws Exception {
    super.open();
    result = new BatchResult();
    times = new long[0];
    records =
        new RecordEmitter<>(
            output, spec.lateTag(), spec.config().latePolicy(), getRuntimeContext());
    counts = Counts.in(getMetricGroup());
    warnings =
        new LateWarnings(
            late ->
                LOG.warn(
                    "{}: late records passed on since the last warning: {}",
                    getOperatorName(),
                    late));
    idleTimer =
        new IdleTimer(
            inBatchMode() ? spec.config().withoutIdleTimeout() : spec.config(),
            getProcessingTimeService(),
            getContainingTask().getEnvironment().getMetricGroup().getIOMetricGroup(),
            this::goIdle);
    idleTimer.restart();
    // Flink does not checkpoint watermarks: after a restore, downstream knows none until told.
    emittedWatermark = FlinkTime.NO_WATERMARK;
    emitWatermark();
  }

  @Override
  public void processElement(StreamRecord<List<T>> element) {
    List<T> batch = element.getValue();
    int timed = extractTimes(batch, element.hasTimestamp() ? element.getTimestamp() : NO_TIME);
    strategy.process(times, 0, batch.size(), result);
    count();
    boolean activity = timed > result.futureCount();
    if (activity) {
      setIdle(false);
    }
    records.emit(batch, times, result);
    emitWatermark();
    if (activity) {
      idleTimer.restart(); // Last, since chained operators may have taken long over the records.
    }
  }

  /** Fills {@link #times}, and returns how many records have one. */
  private int extractTimes(List<T> batch, long batchTime) {
    if (batch.size() > times.length) {
      times = new long[Math.max(batch.size(), times.length + times.length / 2)];
    }
    int timed = 0;
    int i = 0;
    for (T record : batch) {
      long time = spec.timeOf().extractTimestamp(record, batchTime);
      times[i++] = time;
      timed += time == NO_TIME ? 0 : 1;
    }
    return timed;
  }

  private void count() {
    counts.future().inc(result.futureCount());
    counts.late().inc(result.lateCount());
    LatePolicy policy = spec.config().latePolicy();
    if (policy == LatePolicy.DROP) {
      counts.dropped().inc(result.lateCount());
    } else if (policy == LatePolicy.PROCESS_WITH_WARNING) {
      warnings.add(result.lateCount(), getProcessingTimeService().getClock().relativeTimeMillis());
    }
  }

  @Override
  public void processWatermark(Watermark upstream) {
    if (upstream.getTimestamp() == Long.MAX_VALUE) {
      endInput();
    }
  }

  @Override
  public void processWatermarkStatus(WatermarkStatus upstream) {
    if (upstream.isIdle()) {
      goIdle();
    } else {
      setIdle(false);
      idleTimer.restart();
    }
  }

  // Flink withholds even the last watermark from an idle stream, so the end may show only here.
  @Override
  public void endInput() {
    flush();
    warnings.flush();
    if (!ended()) {
      setIdle(false);
      emittedWatermark = Long.MAX_VALUE;
      output.emitWatermark(Watermark.MAX_WATERMARK);
    }
  }

  @Override
  public void finish() throws Exception {
    super.finish();
    finished = true;
  }

  @Override
  public void close() throws Exception {
    if (idleTimer != null) { // Flink also closes an operator that failed to open.
      idleTimer.close();
      warnings.flush();
    }
    super.close();
    if (finished && !inBatchMode()) { // Not sooner: until it closes, it is in every checkpoint.
      checkpoint.retire();
    }
  }

  private void goIdle() {
    if (!ended()) {
      flush();
      setIdle(true);
    }
  }

  private void flush() {
    strategy.flush(result);
    emitWatermark();
  }

  private void emitWatermark() {
    long watermark = FlinkTime.inclusive(manager.currentWatermark());
    if (watermark > emittedWatermark) {
      emittedWatermark = watermark;
      output.emitWatermark(new Watermark(watermark));
    }
  }

  private void setIdle(boolean value) {
    if (idle != value) {
      idle = value;
      output.emitWatermarkStatus(value ? WatermarkStatus.IDLE : WatermarkStatus.ACTIVE);
    }
  }

  private boolean ended() {
    return emittedWatermark == Long.MAX_VALUE;
  }
}
