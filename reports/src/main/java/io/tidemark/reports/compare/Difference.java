package io.tidemark.reports.compare;

import io.tidemark.reports.results.Cell;
import io.tidemark.reports.stats.Interval;
import io.tidemark.reports.stats.Measure;
import io.tidemark.reports.stats.Significance;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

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
    Measure change = Measure.of(pairs.after()).over(Measure.of(pairs.before()));
    int samples = Math.min(pairs.before().size(), pairs.after().size());
    return new Difference(change, samples, Optional.of(pairs));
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

  /**
   * A subject's cost over its reference's, in each fork of two runs, in the order of the rounds.
   */
  record PairedRatios(List<Double> before, List<Double> after) {
    /** A cell's forks, each over the geometric mean of the references in that fork. */
    static List<Double> inForks(Cell cell, List<Cell> references) {
      return IntStream.range(0, cell.forks().size())
          .mapToObj(
              fork ->
                  cell.forks().get(fork)
                      / mean(references.stream().map(r -> r.forks().get(fork)).toList()))
          .toList();
    }

    /** Whether each fork of one cell is also a fork of the other. */
    static boolean shareForks(Cell one, Cell other) {
      return one.isPairedWith(other) && one.forks().size() == other.forks().size();
    }

    /**
     * The geometric mean over several settings. A host's slow spell moves the ratios of a whole
     * round alike, so the samples are stretches of the run, and not all the forks of all the
     * settings.
     */
    static PairedRatios across(List<PairedRatios> settings) {
      return new PairedRatios(
          stretches(settings.stream().map(PairedRatios::before).toList()),
          stretches(settings.stream().map(PairedRatios::after).toList()));
    }

    private static List<Double> stretches(List<List<Double>> settings) {
      int count = settings.stream().mapToInt(List::size).min().orElseThrow();
      return IntStream.range(0, count)
          .mapToObj(i -> mean(settings.stream().map(forks -> stretch(forks, i, count)).toList()))
          .toList();
    }

    private static double stretch(List<Double> forks, int index, int count) {
      return mean(forks.subList(index * forks.size() / count, (index + 1) * forks.size() / count));
    }

    private static double mean(List<Double> values) {
      return Measure.of(values).value();
    }
  }
}
