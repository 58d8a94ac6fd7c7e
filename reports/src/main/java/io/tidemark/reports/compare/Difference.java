package io.tidemark.reports.compare;

import io.tidemark.reports.stats.Interval;
import io.tidemark.reports.stats.Measure;
import io.tidemark.reports.stats.Significance;
import java.util.Optional;

/**
 * A change in cost.
 *
 * @param ratio new over base, so above 1 is slower, in every mode
 * @param samples the fewest on either side
 * @param pairs what it rests on, if both runs measured the subject in its reference's forks
 */
record Difference(Measure ratio, int samples, Optional<PairedRatios> pairs) {
  /** What the interval of a change shows. */
  enum Verdict {
    REGRESSION("REGRESSION"),
    SLOWER("slower, within threshold"),
    FASTER("faster"),
    SAME("no difference found"),
    TOO_FEW_FORKS("too few forks to decide"),
    TOO_NOISY("too noisy to decide");

    final String words;

    Verdict(String words) {
      this.words = words;
    }

    boolean isOpen() {
      return this == TOO_FEW_FORKS || this == TOO_NOISY;
    }
  }

  static Difference of(PairedRatios pairs) {
    return new Difference(pairs.change(), pairs.samples(), Optional.of(pairs));
  }

  /** Goes by the interval that is printed and by nothing else, so the two always agree. */
  Verdict verdict(double threshold) {
    Interval change = ratio.interval();
    if (change.low() > 1 + threshold) {
      return Verdict.REGRESSION;
    } else if (change.high() < 1) {
      return Verdict.FASTER;
    } else if (change.high() <= 1 + threshold) {
      return change.low() > 1 ? Verdict.SLOWER : Verdict.SAME;
    }
    return samples < Significance.ENOUGH_FORKS ? Verdict.TOO_FEW_FORKS : Verdict.TOO_NOISY;
  }
}
