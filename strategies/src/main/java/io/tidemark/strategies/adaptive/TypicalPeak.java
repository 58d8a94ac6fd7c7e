package io.tidemark.strategies.adaptive;

import java.nio.LongBuffer;

/**
 * Follows the greatest disorder of a typical period. One period can pull it only a little, so a
 * straggler or a burst is ignored. Three in a row that agree move it at once, however far.
 */
final class TypicalPeak {
  static final int STATE_LENGTH = 3;

  private static final double STEP = 0.08;

  /** A peak counts as at most this many times greater or smaller than the typical one. */
  private static final double REACH = 1.6;

  private static final double JUMP_UP_TO = 0.9;

  private double typical;
  private double previous;
  private double beforePrevious;

  double value() {
    return typical;
  }

  void add(double peak) {
    // The 1 lets it leave 0.
    typical +=
        STEP * (AdaptivePolicy.clamp(peak, typical * (1 / REACH), typical * REACH + 1) - typical);
    double least = Math.min(peak, Math.min(previous, beforePrevious));
    double most = Math.max(peak, Math.max(previous, beforePrevious));
    typical = AdaptivePolicy.clamp(typical, JUMP_UP_TO * least, REACH * most);
    beforePrevious = previous;
    previous = peak;
  }

  void save(LongBuffer state) {
    StateReader.putNumbers(state, typical, previous, beforePrevious);
  }

  void restore(StateReader state) {
    typical = state.amount();
    previous = state.amount();
    beforePrevious = state.amount();
  }
}
