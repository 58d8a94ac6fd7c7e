package io.tidemark.reports.compare;

import io.tidemark.reports.stats.Measure;
import io.tidemark.reports.stats.Significance;
import java.util.Optional;

/**
 * A measured change that is yet to be judged.
 *
 * @param ratio new over base
 * @param samples the fewest on either side
 * @param pairs what it rests on, if both runs measured the subject in its reference's forks
 */
record Difference(Measure ratio, int samples, Optional<PairedRatios> pairs) {
  /** "No difference found" is said only where a slowdown this large would have been found. */
  private static final double BLIND_SPOT = 0.25;

  static Difference of(PairedRatios pairs) {
    return new Difference(pairs.change(), pairs.samples(), Optional.of(pairs));
  }

  /**
   * The decision.
   *
   * @param pValue adjusted for the other tests
   * @param level at which this test alone would have to be significant, whatever the others show
   */
  Change.Status status(double pValue, double level, double threshold) {
    if (pValue < Significance.LEVEL) {
      if (ratio.value() <= 1 + threshold) {
        return ratio.value() > 1 ? Change.Status.SLOWER : Change.Status.FASTER;
      }
      return isBorderline(threshold) ? undecided() : Change.Status.REGRESSION;
    }
    return ratio.resolution(level) <= Math.max(BLIND_SPOT, threshold)
        ? Change.Status.SAME
        : undecided();
  }

  /**
   * Pairs are precise enough to show the few percent by which a host's state moves a ratio from one
   * run to the next, and no interval within a run covers that.
   */
  private boolean isBorderline(double threshold) {
    return pairs.isPresent()
        && ratio.value() < 1 + 2 * threshold
        && ratio.interval().low() < 1 + threshold;
  }

  private Change.Status undecided() {
    return samples < Significance.ENOUGH_FORKS
        ? Change.Status.TOO_FEW_FORKS
        : Change.Status.TOO_NOISY;
  }
}
