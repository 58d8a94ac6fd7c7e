package io.tidemark.enginetests;

import static java.time.Duration.ofMillis;
import static org.apache.flink.runtime.metrics.groups.UnregisteredMetricGroups.createUnregisteredTaskMetricGroup;

import java.util.List;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.connector.source.ReaderOutput;
import org.apache.flink.metrics.groups.UnregisteredMetricsGroup;
import org.apache.flink.streaming.api.operators.source.CollectingDataOutput;
import org.apache.flink.streaming.api.operators.source.TimestampsAndWatermarks;
import org.apache.flink.streaming.runtime.tasks.TestProcessingTimeService;
import org.apache.flink.util.clock.ManualClock;

/** The event-time logic of Flink's source operator, with a split for each partition. */
final class FlinkSplits<T> {
  private final ManualClock clock = new ManualClock();
  private final CollectingDataOutput<T> downstream = new CollectingDataOutput<>();
  private final TimestampsAndWatermarks<T> eventTime;
  private final ReaderOutput<T> reader;

  FlinkSplits(Trace trace, WatermarkStrategy<T> strategy, long interval) {
    this(trace, trace.partitions(), strategy, interval);
  }

  FlinkSplits(Trace trace, int[] partitions, WatermarkStrategy<T> strategy, long interval) {
    // The idleness timer takes a clock of 0 for "not started".
    advanceTo(trace.firstClock());
    eventTime =
        TimestampsAndWatermarks.createProgressiveEventTimeLogic(
            strategy,
            new UnregisteredMetricsGroup(),
            new TestProcessingTimeService(),
            interval,
            clock,
            clock,
            createUnregisteredTaskMetricGroup().getIOMetricGroup());
    reader = eventTime.createMainOutput(downstream, new NoAlignment());
    for (int partition : partitions) {
      reader.createOutputForSplit(Integer.toString(partition));
    }
  }

  /** Returns what the source emits: the record, which it will reuse, and perhaps a watermark. */
  List<Object> read(int partition, T record, long sourceTime) {
    reader.createOutputForSplit(Integer.toString(partition)).collect(record, sourceTime);
    return emitted();
  }

  /** Does what the periodic timer does, and returns the watermarks and changes of idleness. */
  List<Object> tick(long now) {
    advanceTo(now);
    eventTime.emitImmediateWatermark(now);
    return emitted();
  }

  private List<Object> emitted() {
    List<Object> emitted = List.copyOf(downstream.getEvents());
    downstream.getEvents().clear();
    return emitted;
  }

  private void advanceTo(long millis) {
    clock.advanceTime(ofMillis(millis - clock.absoluteTimeMillis()));
  }

  /** Only watermark alignment listens to these, and it is off. */
  private static final class NoAlignment
      implements TimestampsAndWatermarks.WatermarkUpdateListener {
    @Override
    public void updateIdle(boolean idle) {}

    @Override
    public void updateCurrentEffectiveWatermark(long watermark) {}

    @Override
    public void updateCurrentSplitWatermark(String split, long watermark) {}

    @Override
    public void updateCurrentSplitIdle(String split, boolean idle) {}

    @Override
    public void splitFinished(String split) {}
  }
}
