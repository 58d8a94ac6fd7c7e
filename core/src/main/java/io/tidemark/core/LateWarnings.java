package io.tidemark.core;

import java.util.Objects;
import java.util.function.LongConsumer;

/**
 * Sums late records into at most one warning an interval, for {@link
 * LatePolicy#PROCESS_WITH_WARNING}. The first comes at once. Times are milliseconds on any clock
 * that does not go back. For one thread.
 */
public final class LateWarnings {
  /** The least time between two warnings. */
  public static final long INTERVAL_MILLIS = 10_000;

  private final LongConsumer warn;
  private long unreported;
  private long quietUntil = Long.MIN_VALUE;

  /** Tells {@code warn} the number of late records since it was last called. */
  public LateWarnings(LongConsumer warn) {
    this.warn = Objects.requireNonNull(warn, "warn");
  }

  /** Adds a batch's late records, which may be none, and warns if a warning is due. */
  public void add(int late, long now) {
    unreported += late;
    if (unreported > 0 && now >= quietUntil) {
      quietUntil = EventTime.plus(now, INTERVAL_MILLIS);
      flush();
    }
  }

  /** Returns how long a warning is still held back, or {@link Long#MAX_VALUE} if there is none. */
  public long millisUntilDue(long now) {
    return unreported > 0 ? quietUntil - now : Long.MAX_VALUE;
  }

  /** Warns of whatever has not been reported, due or not. */
  public void flush() {
    if (unreported > 0) {
      long late = unreported;
      unreported = 0;
      warn.accept(late);
    }
  }
}
