package io.tidemark.flink;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.core.BatchResult;
import io.tidemark.core.BatchStrategy;
import io.tidemark.core.EventTime;
import io.tidemark.core.LatePolicy;
import io.tidemark.core.LateWarnings;
import io.tidemark.core.WatermarkManager;
import io.tidemark.strategies.AdaptiveStrategy;
import java.util.List;
import org.apache.flink.api.common.TaskInfo;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.runtime.jobgraph.JobType;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.runtime.state.StateSnapshotContext;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.BoundedOneInput;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.streaming.runtime.watermarkstatus.WatermarkStatus;
import org.jspecify.annotations.Nullable;

/** The operator behind {@link BatchWatermarks}. Flink calls it from the task's one thread. */
@SuppressWarnings("NullAway.Init") // Flink ships an operator first, and then initialises it.
final class BatchOperator<T> extends AbstractStreamOperator<T>
    implements OneInputStreamOperator<List<T>, T>, BoundedOneInput {
  /*
   * The strategy moves the manager's W by the records alone. What counts is the lesser of that and
   * the ceiling, which is the input's watermark: it is emitted and saved, and a record is late only
   * below both. An operator that follows its input is also idle exactly when that is, since its own
   * idleness would let the job pass the input's watermark.
   */

  private static final long serialVersionUID = 1;

  private final BatchWatermarks<T> spec;

  transient SubtaskMetrics reported;
  private transient WatermarkManager manager;
  private transient BatchStrategy strategy;
  private transient PartitionCheckpoint checkpoint;
  private transient BatchResult result;
  private transient long[] times;
  private transient StreamRecord<T> envelope;
  private transient @Nullable TypeSerializer<T> copier;
  private transient BatchResult belowCeiling;
  private transient LateWarnings warnings;
  private transient OperatorTimers timers;
  private transient long ceiling;
  private transient long atRiskBelow;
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
            spec.config,
            getProcessingTimeService()::getCurrentProcessingTime,
            this::warn);
    strategy =
        inBatchMode()
            ? new NoneLate(manager)
            : spec.createStrategy(manager, getUserCodeClassloader());
    Census census =
        new Census(
            getRuntimeContext().getGlobalAggregateManager(), getOperatorID().toString(), task);
    checkpoint = new PartitionCheckpoint(context.getOperatorStateStore(), task, census);
    if (!inBatchMode()) {
      checkpoint.restore(manager, spec.strategyName, strategy);
    }
    // The input starts anew after a restore, but had come as far as the saved W.
    ceiling = spec.followsInput() ? manager.currentWatermark() : Long.MAX_VALUE;
  }

  // The job's type and not its configured mode, which may be AUTOMATIC.
  private boolean inBatchMode() {
    return getContainingTask().getEnvironment().getJobType() == JobType.BATCH;
  }

  @Override
  public void snapshotState(StateSnapshotContext context) throws Exception {
    super.snapshotState(context);
    checkpoint.save(
        context.getCheckpointId(), watermark(), spec.strategyName, strategy.saveState(), idle);
  }

  @Override
  public void open() throws Exception {
    super.open();
    result = new BatchResult();
    times = new long[0];
    envelope = new StreamRecord<>(null);
    // Under object reuse Flink copies nothing, and one output's reader may change what it is given.
    if (getRuntimeContext().isObjectReuseEnabled() && !dropsLate()) {
      copier = getRuntimeContext().createSerializer(spec.lateTag.getTypeInfo());
    }
    belowCeiling = new BatchResult();
    atRiskBelow = NO_TIME;
    reported =
        new SubtaskMetrics(getMetricGroup(), getProcessingTimeService()::getCurrentProcessingTime);
    reported.boundMillis = bound();
    warnings =
        new LateWarnings(late -> warn("late records passed on since the last warning: " + late));
    timers =
        new OperatorTimers(
            spec.config,
            getProcessingTimeService(),
            getContainingTask().getEnvironment().getMetricGroup().getIOMetricGroup(),
            this::warn);
    if (!inBatchMode()) {
      timers.start(this::onTick);
    }
    // Flink does not checkpoint watermarks: after a restore, downstream knows none until told.
    emittedWatermark = FlinkTime.NO_WATERMARK;
    emitWatermark();
  }

  @Override
  public void processElement(StreamRecord<List<T>> element) {
    List<T> batch = element.getValue();
    extractTimes(batch, element.hasTimestamp() ? element.getTimestamp() : NO_TIME);
    strategy.process(times, 0, batch.size(), result);
    BatchResult verdicts = manager.currentWatermark() > ceiling ? keepBelowCeiling() : result;
    listen(batch.size());
    count(verdicts);
    emitRecords(batch, verdicts);
    emitWatermark();
  }

  private void extractTimes(List<T> batch, long batchTime) {
    if (batch.size() > times.length) {
      times = new long[Math.max(batch.size(), times.length + times.length / 2)];
    }
    int i = 0;
    for (T record : batch) {
      times[i++] = spec.timeOf.extractTimestamp(record, batchTime);
    }
  }

  private BatchResult keepBelowCeiling() {
    belowCeiling.begin(result.size());
    for (int i = result.nextLate(0); i >= 0; i = result.nextLate(i + 1)) {
      if (times[i] < ceiling) {
        belowCeiling.markLate(i);
      }
    }
    belowCeiling.end(result.updates(), result.advances(), result.futureCount());
    return belowCeiling;
  }

  /** Wakes the subtask for a batch's timed records, and gives them to the idle timer. */
  private void listen(int size) {
    long limit = result.futureCount() == 0 ? Long.MAX_VALUE : manager.readFutureLimit();
    for (int i = 0; i < size; i++) {
      long time = times[i];
      if (time != NO_TIME && time <= limit) {
        if (idle && !spec.followsInput()) {
          long now = getProcessingTimeService().getCurrentProcessingTime();
          atRiskBelow = EventTime.minus(timers.input.expectedMillis(now), bound());
          setIdle(false);
        }
        timers.input.saw(time);
        if (time < atRiskBelow) {
          reported.atRisk.inc();
        }
      }
    }
  }

  private void count(BatchResult verdicts) {
    reported.future.inc(verdicts.futureCount());
    reported.late.inc(verdicts.lateCount());
    if (dropsLate()) {
      reported.dropped.inc(verdicts.lateCount());
    } else if (spec.config.latePolicy() == LatePolicy.PROCESS_WITH_WARNING) {
      warnings.add(
          verdicts.lateCount(), getProcessingTimeService().getClock().relativeTimeMillis());
    }
  }

  /** Sends the records, in order and timestamped, to the outputs that they belong in. */
  private void emitRecords(List<T> batch, BatchResult verdicts) {
    int nextLate = verdicts.nextLate(0);
    int i = 0;
    for (T record : batch) {
      boolean late = i == nextLate;
      if (late) {
        output.collect(spec.lateTag, wrap(copier == null ? record : copier.copy(record), times[i]));
        nextLate = verdicts.nextLate(i + 1);
      }
      if (!(late && dropsLate())) {
        output.collect(wrap(record, times[i]));
      }
      i++;
    }
  }

  private StreamRecord<T> wrap(T record, long time) {
    if (time == NO_TIME) {
      envelope.eraseTimestamp();
      return envelope.replace(record);
    }
    return envelope.replace(record, time);
  }

  private boolean dropsLate() {
    return spec.config.latePolicy() == LatePolicy.DROP;
  }

  private void onTick() {
    if (ended()) {
      return;
    }
    reported.boundMillis = bound();
    atRiskBelow = timers.input.isCaughtUp() ? NO_TIME : atRiskBelow;
    if (!timers.input.isIdle()) {
      emitWatermark(); // It may have been held.
    } else if (spec.followsInput()) {
      flush();
      manager.advanceTo(ceiling);
      emitWatermark();
    } else {
      goIdle();
    }
    if (!idle) {
      timers.warnOfStall(manager.currentWatermark(), ceiling);
    }
  }

  @Override
  public void processWatermark(Watermark upstream) {
    if (upstream.getTimestamp() == Long.MAX_VALUE) {
      endInput();
    } else {
      ceiling = Math.max(ceiling, FlinkTime.exclusive(upstream.getTimestamp()));
      emitWatermark();
    }
  }

  @Override
  public void processWatermarkStatus(WatermarkStatus upstream) {
    if (upstream.isIdle()) {
      goIdle();
    } else if (spec.followsInput() || !timers.input.isIdle()) {
      setIdle(false);
      emitWatermark();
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
    if (timers != null) { // Flink also closes an operator that failed to open.
      timers.close();
      warnings.flush();
    }
    super.close();
    if (finished && !inBatchMode()) { // Not sooner: until it closes, it is in every checkpoint.
      checkpoint.retire();
    }
  }

  private void goIdle() {
    if (!ended() && !idle) {
      flush();
      setIdle(true);
    }
  }

  private void flush() {
    strategy.flush(result);
    emitWatermark();
  }

  private long watermark() {
    return Math.min(manager.currentWatermark(), ceiling);
  }

  private long bound() {
    return strategy instanceof AdaptiveStrategy adaptive
        ? adaptive.currentBound()
        : spec.config.maxLatenessUnits();
  }

  private void emitWatermark() {
    long watermark = FlinkTime.inclusive(watermark());
    // An input with watermarks holds them itself after an outage.
    boolean held = idle || (!spec.followsInput() && timers.idleness.isHolding());
    if (watermark > emittedWatermark && !held) {
      emittedWatermark = watermark;
      reported.watermark = watermark();
      output.emitWatermark(new Watermark(watermark));
    }
  }

  private void setIdle(boolean value) {
    if (idle != value) {
      idle = value;
      reported.idleSplits = value ? 1 : 0;
      output.emitWatermarkStatus(value ? WatermarkStatus.IDLE : WatermarkStatus.ACTIVE);
    }
  }

  private void warn(String warning) {
    LOG.warn("{}: {}", getOperatorName(), warning);
  }

  private boolean ended() {
    return emittedWatermark == Long.MAX_VALUE;
  }
}
