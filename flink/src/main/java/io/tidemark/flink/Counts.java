package io.tidemark.flink;

import java.util.Collections;
import java.util.Map;
import java.util.WeakHashMap;
import org.apache.flink.metrics.Counter;
import org.apache.flink.metrics.MetricGroup;

/** One subtask's Flink counters. They belong to its task thread. */
record Counts(Counter late, Counter dropped, Counter future) {
  // A source makes a generator for each split, all on one metric group, and Flink reports only the
  // first counter of a name. So the generators must find each other's.
  private static final Map<MetricGroup, Counts> REGISTERED =
      Collections.synchronizedMap(new WeakHashMap<>());

  /** Returns the counters of an operator's group, registering them on the first call. */
  static Counts in(MetricGroup operatorGroup) {
    return REGISTERED.computeIfAbsent(operatorGroup, Counts::register);
  }

  private static Counts register(MetricGroup operatorGroup) {
    MetricGroup group = operatorGroup.addGroup("tidemark");
    return new Counts(
        group.counter("lateRecords"),
        group.counter("droppedRecords"),
        group.counter("futureRecords"));
  }
}
