package io.tidemark.jmh.run;

import java.util.Locale;

/** How much a run measures. */
public enum Profile {
  /** A few cells, to see that everything works. Too short to conclude from. */
  SMOKE(2),
  /** Batch size and late rate, and a few merger cells. */
  QUICK(5),
  /** Every axis, one at a time. */
  FULL(5),
  /** The default cell of each subject, with CPU and allocation flame graphs. */
  FLAME(5);

  private final int forks;

  Profile(int forks) {
    this.forks = forks;
  }

  /** Returns how many JVMs measure each cell by default. */
  public int forks() {
    return forks;
  }

  String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
