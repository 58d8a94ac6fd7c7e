package io.tidemark.flink;

import static org.apache.flink.runtime.metrics.groups.UnregisteredMetricGroups.createUnregisteredTaskMetricGroup;

import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.connector.source.ReaderOutput;
import org.apache.flink.metrics.MetricGroup;
import org.apache.flink.metrics.groups.UnregisteredMetricsGroup;
import org.apache.flink.streaming.api.operators.source.CollectingDataOutput;
import org.apache.flink.streaming.api.operators.source.TimestampsAndWatermarks;
import org.apache.flink.streaming.api.operators.source.TimestampsAndWatermarks.WatermarkUpdateListener;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.tasks.TestProcessingTimeService;
import org.apache.flink.streaming.runtime.watermarkstatus.WatermarkStatus;
import org.apache.flink.util.clock.ManualClock;

/** Flink's own event-time logic for one subtask of a source with splits, on a manual clock. */
final class SplitSource {
  static final Duration TICK = Duration.ofSeconds(1);

  // A proxy, since the interface's methods differ between Flink's lines.
  private static final WatermarkUpdateListener DEAF =
      (WatermarkUpdateListener)
          Proxy.newProxyInstance(
              SplitSource.class.getClassLoader(),
              new Class<?>[] {WatermarkUpdateListener.class},
              (proxy, method, arguments) -> null);

  private final ManualClock clock = new ManualClock(1);
  private final CollectingDataOutput<Long> downstream = new CollectingDataOutput<>();
  private final TimestampsAndWatermarks<Long> eventTime;
  private final ReaderOutput<Long> reader;
  private final MetricGroup group = UnregisteredMetricsGroup.createSourceReaderMetricGroup();
  private SubtaskSplits subtask;
  private long lost;
  final List<String> log = new ArrayList<>();

  SplitSource(WatermarkStrategy<Long> given) {
    WatermarkStrategy<Long> strategy = given;
    if (given instanceof RecordWatermarks<Long> ours) {
      subtask = SubtaskSplits.of(group, ours.config(), this::now, log::add);
      strategy = context -> ours.createWatermarkGenerator(context, this::now);
    }
    eventTime =
        TimestampsAndWatermarks.createProgressiveEventTimeLogic(
            strategy,
            group,
            new TestProcessingTimeService(),
            TICK.toMillis(),
            clock,
            clock,
            createUnregisteredTaskMetricGroup().getIOMetricGroup());
    reader = eventTime.createMainOutput(downstream, DEAF);
  }

  long now() {
    return clock.absoluteTimeMillis();
  }

  SubtaskMetrics metrics() {
    return subtask.metrics;
  }

  /** Returns how many records came at or below the source's watermark. */
  long lost() {
    return lost;
  }

  SplitSource add(String split) {
    reader.createOutputForSplit(split);
    return this;
  }

  SplitSource read(String split, long time) {
    lost += time <= watermark() ? 1 : 0;
    reader.createOutputForSplit(split).collect(time, time);
    return this;
  }

  SplitSource finish(String split) {
    reader.createOutputForSplit(split);
    reader.releaseOutputForSplit(split);
    return this;
  }

  SplitSource tick(int times) {
    for (int i = 0; i < times; i++) {
      clock.advanceTime(TICK);
      eventTime.emitImmediateWatermark(0);
    }
    return this;
  }

  boolean isIdle() {
    List<WatermarkStatus> changes = emitted(WatermarkStatus.class);
    return !changes.isEmpty() && changes.get(changes.size() - 1).isIdle();
  }

  boolean wasEverIdle() {
    return emitted(WatermarkStatus.class).contains(WatermarkStatus.IDLE);
  }

  long watermark() {
    return watermarks().stream().reduce(Long.MIN_VALUE, Math::max);
  }

  List<Long> watermarks() {
    return emitted(Watermark.class).stream().map(Watermark::getTimestamp).toList();
  }

  private <E> List<E> emitted(Class<E> kind) {
    return downstream.getEvents().stream().filter(kind::isInstance).map(kind::cast).toList();
  }
}
