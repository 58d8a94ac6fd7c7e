package io.tidemark.flink;

import java.util.function.Consumer;
import org.apache.flink.util.clock.RelativeClock;

/** Sums late records into at most one warning an interval. The first comes at once. */
final class LateWarnings {
  static final long INTERVAL_MILLIS = 10_000;

  private final Consumer<String> log;
  private long unreported;
  private boolean hasWarned;
  private long warnedAt;

  LateWarnings(Consumer<String> log) {
    this.log = log;
  }

  void add(int lateRecords, RelativeClock clock) {
    unreported += lateRecords;
    if (unreported > 0) {
      long now = clock.relativeTimeMillis();
      if (!hasWarned || now - warnedAt >= INTERVAL_MILLIS) {
        hasWarned = true;
        warnedAt = now;
        flush();
      }
    }
  }

  void flush() {
    if (unreported > 0) {
      log.accept("late records passed on since the last warning: " + unreported);
      unreported = 0;
    }
  }
}
