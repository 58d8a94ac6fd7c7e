package io.tidemark.reports.page;

import io.tidemark.reports.chart.ChartStyle;
import io.tidemark.reports.results.Cell;
import io.tidemark.reports.results.Results;
import io.tidemark.reports.stats.Significance;
import io.tidemark.reports.table.Text;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;

/** Says when a run is too short or too noisy to tell, or a plug-in is not what it claims. */
final class Warnings {
  /** An interval that reaches this far above its value hides the differences that matter. */
  private static final double NOISY = 0.10;

  private Warnings() {}

  static List<String> of(Results results) {
    List<String> warnings = new ArrayList<>(PluginSection.brokenClaims(results));
    List<Cell> cells = results.cells();
    Function<Predicate<Cell>, List<Cell>> those = test -> cells.stream().filter(test).toList();
    Function<List<Cell>, String> share =
        some -> some.size() + " of " + Text.count(cells.size(), "benchmark");

    List<Cell> unscored = those.apply(cell -> cell.forks().isEmpty());
    if (!unscored.isEmpty()) {
      warnings.add(
          "No usable score for "
              + share.apply(unscored)
              + ", such as "
              + unscored.get(0).label()
              + ".");
    }
    List<Cell> single = those.apply(cell -> cell.forks().size() == 1);
    if (!single.isEmpty()) {
      warnings.add(
          "Too short to tell: one fork, and so no interval, for " + share.apply(single) + ".");
    }
    List<Cell> few =
        those.apply(c -> c.forks().size() > 1 && c.forks().size() < Significance.ENOUGH_FORKS);
    if (!few.isEmpty()) {
      warnings.add(
          "Too short to tell small differences: fewer than %s forks for %s."
              .formatted(Significance.ENOUGH_FORKS, share.apply(few)));
    }
    List<Cell> noisy = those.apply(cell -> reach(cell) > NOISY);
    noisy.stream()
        .max(Comparator.comparingDouble(Warnings::reach))
        .ifPresent(
            worst ->
                warnings.add(
                    "Too noisy to tell differences under %s for %s. The widest interval is that of %s (%s)."
                        .formatted(
                            Text.percent(NOISY),
                            share.apply(noisy),
                            worst.label(),
                            Text.change(reach(worst)))));
    if ("scalar".equals(results.environment().get("kernel"))) {
      warnings.add(
          "The Vector API was not available, so these are the costs of the scalar kernel.");
    }
    if (results.stress().filter(stress -> stress.fact("status").equals("failed")).isPresent()) {
      warnings.add("The concurrency checks failed.");
    }
    if (!ChartStyle.canDraw()) {
      warnings.add(
          "No charts: Java found no font. Install fontconfig and a font, then run report.");
    }
    return warnings;
  }

  private static double reach(Cell cell) {
    return cell.cost().resolution(Significance.LEVEL);
  }
}
