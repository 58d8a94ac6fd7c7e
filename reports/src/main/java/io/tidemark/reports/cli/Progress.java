package io.tidemark.reports.cli;

import io.tidemark.core.text.Durations;
import java.io.PrintWriter;

/** Tells on stderr how far a long phase has come. Any thread may call it. */
final class Progress {
  private static final long INTERVAL_NANOS = 2_000_000_000L;

  private final PrintWriter err;
  private final long start = System.nanoTime();
  private long last = start;

  Progress(PrintWriter err) {
    this.err = err;
  }

  synchronized void show(String phase, double share) {
    long now = System.nanoTime();
    if (now - last >= INTERVAL_NANOS && share < 1) {
      last = now;
      err.printf(
          "%s: %d%%, about %s left%n",
          phase,
          (int) (100 * share),
          Durations.rough((double) (now - start) / 1e6 * (1 - share) / share));
    }
  }
}
