package io.tidemark.jmh.run;

import java.time.Duration;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.function.LongSupplier;

/** Tells how far a run is, and how long it still has at the pace so far. */
final class Progress {
  private static final long NANOS_BETWEEN_LINES = Duration.ofSeconds(10).toNanos();

  private final Consumer<String> log;
  private final LongSupplier nanoTime;
  private final int cells;
  private final int rounds;
  private final int doneAtStart;
  private final long start;
  private int done;
  private long lastLine;

  Progress(int cells, int rounds, int finishedRounds, Consumer<String> log, LongSupplier nanoTime) {
    this.log = log;
    this.nanoTime = nanoTime;
    this.cells = cells;
    this.rounds = rounds;
    this.doneAtStart = finishedRounds * cells;
    this.done = doneAtStart;
    this.start = nanoTime.getAsLong();
    this.lastLine = start;
  }

  void forkDone() {
    done++;
    long now = nanoTime.getAsLong();
    if (now - lastLine < NANOS_BETWEEN_LINES) {
      return;
    }
    lastLine = now;
    int total = cells * rounds;
    Duration left = Duration.ofNanos((now - start) / (done - doneAtStart) * (total - done));
    log.accept(
        String.format(
            Locale.ROOT,
            "%3d%%  round %d of %d, cell %d of %d, about %d min %02d s left",
            100 * done / total,
            (done - 1) / cells + 1,
            rounds,
            (done - 1) % cells + 1,
            cells,
            left.toMinutes(),
            left.toSecondsPart()));
  }
}
