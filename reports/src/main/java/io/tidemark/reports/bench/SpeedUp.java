package io.tidemark.reports.bench;

import io.tidemark.jmh.results.Names;
import io.tidemark.reports.results.Cell;
import io.tidemark.reports.results.Results;
import io.tidemark.reports.results.Slice;
import io.tidemark.reports.stats.Measure;
import io.tidemark.reports.stats.Significance;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * How many times as fast a subject is as a rival in the same setting.
 *
 * @param rival the subject itself, where a second copy of it ran in its forks
 */
record SpeedUp(Cell subject, Cell rival, Measure ratio) {
  /** Every subject over each reference, each peer and the floor, and over itself. */
  static List<SpeedUp> allOf(Results results) {
    List<SpeedUp> all = new ArrayList<>();
    if (results.plainJmh()) {
      for (JmhFamily family : JmhFamily.of(results.cells())) {
        for (Cell cell : family.cells()) {
          family.cheaperRival(cell).ifPresent(cheapest -> all.add(of(cheapest, cell)));
        }
      }
      return all;
    }
    for (String benchmark : results.cells().stream().map(Cell::benchmark).distinct().toList()) {
      results.grid(benchmark).withRivals().slices().forEach(slice -> all.addAll(within(slice)));
    }
    return all;
  }

  private static List<SpeedUp> within(Slice slice) {
    List<Cell> yardsticks = slice.cells().stream().filter(SpeedUp::isYardstick).toList();
    List<SpeedUp> all = new ArrayList<>();
    for (Cell subject : slice.cells()) {
      // A scalar slice borrows its peers, which have a slice of their own.
      if (subject.setting().equals(slice.setting())) {
        List<Cell> rivals = yardsticks.isEmpty() ? slice.cells() : yardsticks;
        rivals.stream().filter(r -> !r.equals(subject)).forEach(r -> all.add(of(subject, r)));
        subject.overItself().ifPresent(ratio -> all.add(new SpeedUp(subject, subject, ratio)));
      }
    }
    return all;
  }

  private static boolean isYardstick(Cell cell) {
    return Names.isYardstick(cell.subject()) || cell.subject().equals(Names.FLOOR);
  }

  private static SpeedUp of(Cell subject, Cell rival) {
    return new SpeedUp(subject, rival, rival.over(subject));
  }

  /** Those of one subject over the references and the peers. */
  static Stream<SpeedUp> overYardsticks(Results results, String subject) {
    return allOf(results).stream()
        .filter(each -> each.subject.subject().equals(subject))
        .filter(each -> Names.isYardstick(each.rival.subject()));
  }

  boolean holdsOne() {
    return ratio.interval().low() <= 1 && 1 <= ratio.interval().high();
  }

  boolean isOverItself() {
    return subject.equals(rival);
  }

  /** How far the interval reaches above the value, as a share of it. */
  double reach() {
    return ratio.resolution(Significance.LEVEL);
  }
}
