package io.tidemark.reports.bench;

import io.tidemark.core.text.Text;
import io.tidemark.jmh.results.Names;
import io.tidemark.reports.chart.HeatMap;
import io.tidemark.reports.page.Section;
import io.tidemark.reports.results.Grid;
import io.tidemark.reports.results.Results;
import io.tidemark.reports.results.Slice;
import io.tidemark.reports.stats.Measure;
import io.tidemark.reports.stats.Significance;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Every strategy against the reference, in every setting. */
final class SpeedUpSection {
  private record Entry(int column, int row, Measure ratio) {}

  private SpeedUpSection() {}

  static Section of(Results results) {
    Grid grid =
        results
            .grid(Names.BATCH_COST)
            .withRivals()
            .where(slice -> slice.cell(Names.REFERENCE).isPresent() && slice.cells().size() > 1);
    List<String> subjects =
        grid.subjects().stream().filter(s -> !s.equals(Names.REFERENCE)).toList();
    List<Entry> entries = new ArrayList<>();
    for (int row = 0; row < grid.slices().size(); row++) {
      for (int column = 0; column < subjects.size(); column++) {
        Optional<Measure> ratio = speedUp(grid.slices().get(row), subjects.get(column));
        if (ratio.isPresent()) {
          entries.add(new Entry(column, row, ratio.get()));
        }
      }
    }
    double[] pValues = Significance.adjusted(entries.stream().map(Entry::ratio).toList());
    HeatMap map =
        new HeatMap(
            "Times as fast as per-record",
            subjects,
            grid.slices().stream().map(SpeedUpSection::shortLabel).toList());
    for (int i = 0; i < pValues.length; i++) {
      Entry entry = entries.get(i);
      double ratio = entry.ratio.value();
      String digits = String.format(Locale.ROOT, ratio < 9.95 ? "%.1f" : "%.0f", ratio);
      map.put(
          entry.column, entry.row, ratio, digits + (pValues[i] < Significance.LEVEL ? "" : "?"));
    }
    return new Section("speed-up", "Every strategy against the reference")
        .show(
            map.figure(
                "speed-up",
                "A row starts with its batch size, or else has 1,000 a batch and 1% late. Bound is"
                    + " maxLateness and step is minAdvance, in ms. Blue is faster than the reference and orange"
                    + " slower. A question mark means that no difference was found, after Holm's"
                    + " correction for "
                    + Text.count(entries.size(), "comparison")
                    + "."))
        .fold(
            Tables.matrix(
                "speed-up",
                "Times as fast as per-record, with intervals",
                grid,
                SpeedUpSection::speedUp));
  }

  /** The chart would cut a longer label, and rows would then look alike. */
  private static String shortLabel(Slice slice) {
    return slice
        .label()
        .replaceFirst("^1,000 a batch, 1% late, ", "")
        .replace(" a batch", "")
        .replace("maxLateness", "bound")
        .replace("minAdvance", "step");
  }

  /** A peer that a scalar slice borrows has its own row already. */
  private static Optional<Measure> speedUp(Slice slice, String subject) {
    return slice
        .cell(subject)
        .filter(cell -> cell.setting().equals(slice.setting()))
        .flatMap(own -> slice.speedUp(subject, Names.REFERENCE));
  }
}
