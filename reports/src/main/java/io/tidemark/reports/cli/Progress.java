package io.tidemark.reports.cli;

import io.tidemark.core.text.Text;
import java.io.PrintWriter;
import java.time.Duration;

/** Tells on stderr how far a long phase has come. Any thread may call it. */
final class Progress {
  private final PrintWriter err;
  private final long intervalNanos;
  private volatile long lastLine = System.nanoTime();

  Progress(PrintWriter err, Duration interval) {
    this.err = err;
    intervalNanos = interval.toNanos();
  }

  /** Returns a phase that starts now. */
  Phase start(String name, String unit) {
    return new Phase(name, unit, System.nanoTime());
  }

  boolean isDue() {
    return System.nanoTime() - lastLine >= intervalNanos;
  }

  final class Phase {
    private final String name;
    private final String unit;
    private final long start;

    private Phase(String name, String unit, long start) {
      this.name = name;
      this.unit = unit;
      this.start = start;
    }

    /** The share that is done is 0 if it is not known. */
    void reached(long count, double share) {
      if (isDue()) {
        lastLine = System.nanoTime();
        double seconds = (double) (lastLine - start) / 1e9;
        long left = (long) Math.ceil(seconds * Math.max(0, 1 - share) / share);
        String wait = left < 120 ? left + " s" : (left + 30) / 60 + " min";
        String rest =
            share == 0 ? "" : "; %d%% done, about %s left".formatted((int) (100 * share), wait);
        String pace = Text.number((double) count / seconds);
        err.printf("%s: %s, %s a second%s%n", name, Text.count(count, unit), pace, rest);
        err.flush();
      }
    }
  }
}
