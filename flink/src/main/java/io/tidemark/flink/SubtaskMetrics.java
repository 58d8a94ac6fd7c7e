package io.tidemark.flink;

import static io.tidemark.core.EventTime.NO_TIME;

import java.util.function.LongSupplier;
import org.apache.flink.metrics.Counter;
import org.apache.flink.metrics.Gauge;
import org.apache.flink.metrics.MetricGroup;

/** One subtask's Flink metrics. Its task thread writes them, and reporters read the gauges. */
final class SubtaskMetrics {
  /** What Flink's own {@code watermarkLag} reads while there is no watermark. */
  private static final long UNDEFINED = -1;

  final Counter late;
  final Counter dropped;
  final Counter future;
  final Counter behindMerge;
  final Counter atRisk;
  volatile long watermark = NO_TIME;
  volatile int idleSplits;
  volatile long boundMillis;

  SubtaskMetrics(MetricGroup operatorGroup, LongSupplier clock) {
    MetricGroup group = operatorGroup.addGroup("tidemark");
    late = group.counter("lateRecords");
    dropped = group.counter("droppedRecords");
    future = group.counter("futureRecords");
    behindMerge = group.counter("behindMergeRecords");
    atRisk = group.counter("atRiskRecords");
    group.gauge("watermarkLagMillis", (Gauge<Long>) () -> lag(clock.getAsLong()));
    group.gauge("idleSplits", (Gauge<Integer>) () -> idleSplits);
    group.gauge("boundMillis", (Gauge<Long>) () -> boundMillis);
  }

  private long lag(long now) {
    long current = watermark;
    return current == NO_TIME ? UNDEFINED : (long) ((double) now - (double) current);
  }
}
