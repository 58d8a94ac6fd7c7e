package io.tidemark.enginetests;

import io.tidemark.core.EventTime;
import java.time.Duration;

/** One record. It is known by its line in the trace's CSV file. Times are epoch milliseconds. */
record TraceEvent(int line, long time, long arrival, int partition, String key) {
  /** A record so far ahead that it closes every window but its own. */
  static TraceEvent flushAfter(long clock) {
    long farAhead = clock + Duration.ofDays(1).toMillis();
    return new TraceEvent(0, farAhead, farAhead, 0, "flush");
  }

  boolean isTimed() {
    return time != EventTime.NO_TIME;
  }
}
