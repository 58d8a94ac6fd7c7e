package io.tidemark.reports.compare;

import io.tidemark.reports.results.Cell;
import io.tidemark.reports.stats.Measure;
import java.util.List;
import java.util.stream.IntStream;

/** A subject's cost over its reference's, in each fork of two runs, in the order of the rounds. */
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
   * The geometric mean over several settings. A host's slow spell moves the ratios of a whole round
   * alike, so the samples are stretches of the run, and not all the forks of all the settings.
   */
  static PairedRatios across(List<PairedRatios> settings) {
    return new PairedRatios(
        stretches(settings.stream().map(PairedRatios::before).toList()),
        stretches(settings.stream().map(PairedRatios::after).toList()));
  }

  Measure change() {
    return Measure.of(after).over(Measure.of(before));
  }

  int samples() {
    return Math.min(before.size(), after.size());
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
