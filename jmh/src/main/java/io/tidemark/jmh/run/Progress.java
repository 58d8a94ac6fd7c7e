package io.tidemark.jmh.run;

import java.time.Duration;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.function.LongSupplier;

/** Tells how far a run is, and how long it still has at the pace of this sitting. */
final class Progress {
  private static final long NANOS_BETWEEN_LINES = Duration.ofSeconds(10).toNanos();

  private final Schedule schedule;
  private final Consumer<String> log;
  private final LongSupplier nanoTime;
  private final int earlierForks;
  private final double earlierSeconds;
  private final long start;
  private int forks;
  private long lastLine;

  Progress(
      Schedule schedule,
      int earlierRounds,
      double earlierSeconds,
      Consumer<String> log,
      LongSupplier nanoTime) {
    this.schedule = schedule;
    this.log = log;
    this.nanoTime = nanoTime;
    this.earlierForks = schedule.forksIn(earlierRounds);
    this.earlierSeconds = earlierSeconds;
    this.start = nanoTime.getAsLong();
    this.lastLine = start;
  }

  /** Notes one more fork of this round, which counts from 1. */
  void forkDone(int round) {
    forks++;
    long now = nanoTime.getAsLong();
    if (now - lastLine < NANOS_BETWEEN_LINES) {
      return;
    }
    lastLine = now;
    double seconds = (now - start) / 1e9;
    double spent = earlierSeconds + seconds;
    long left = Math.round(schedule.secondsLeft(earlierForks + forks, spent, seconds / forks));
    log.accept(
        String.format(
            Locale.ROOT,
            "%3d%%  round %d, about %d min %02d s left",
            (int) (100 * spent / (spent + left)),
            round,
            left / 60,
            left % 60));
  }
}
