package io.tidemark.strategies.adaptive;

import java.nio.LongBuffer;

/**
 * Keeps the bound ahead of a sudden rise in disorder, until the {@link TypicalPeak} has caught up.
 * It lets a few late records pass first: a short burst is over before a greater bound can help.
 */
final class Surge {
  static final int STATE_LENGTH = 2;

  private static final double LATE_TO_START = 8;
  private static final double LATE_KEPT_EACH_PERIOD = 0.1;
  private static final double AHEAD = 1.5;

  private double recentlyLate;
  private double bound;

  /** Returns the least bound that it asks for, which is mostly 0. */
  double bound() {
    return bound;
  }

  /** Hears of a late record, and returns whether that has raised its bound. */
  boolean risesFor(double disorder) {
    boolean rises = ++recentlyLate > LATE_TO_START && AHEAD * disorder > bound;
    if (rises) {
      bound = AHEAD * disorder;
    }
    return rises;
  }

  void endPeriod(double peak, double usualBound) {
    recentlyLate = AdaptivePolicy.fade(recentlyLate, LATE_KEPT_EACH_PERIOD);
    bound = bound > 0 && peak > usualBound ? AHEAD * peak : 0;
  }

  void save(LongBuffer state) {
    StateReader.putNumbers(state, recentlyLate, bound);
  }

  void restore(StateReader state) {
    recentlyLate = state.amount();
    bound = state.amount();
  }
}
