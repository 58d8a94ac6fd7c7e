package io.tidemark.jmh.run;

import java.time.Duration;
import java.util.Locale;

/** How much a run measures. */
public enum Profile {
  /** A few cells, to see that everything works. Too short to conclude from. */
  SMOKE(2, 2, Duration.ZERO),
  /** Batch size and late rate, and a few merger cells. */
  QUICK(5, 30, Duration.ofSeconds(450)),
  /** Every axis, one at a time. */
  FULL(5, 30, Duration.ofMinutes(30)),
  /** The default cell of each subject, with CPU and allocation flame graphs. */
  FLAME(5, 5, Duration.ZERO);

  private final int forks;
  final int mostForks;

  /** The time within which rounds beyond the least must end. */
  final Duration budget;

  Profile(int forks, int mostForks, Duration budget) {
    this.forks = forks;
    this.mostForks = mostForks;
    this.budget = budget;
  }

  /** Returns how many JVMs measure each cell at least, by default. */
  public int forks() {
    return forks;
  }

  String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
