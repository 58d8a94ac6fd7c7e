package io.tidemark.reports.bench;

import io.tidemark.core.text.Text;
import io.tidemark.reports.chart.Figure;
import io.tidemark.reports.page.Page;
import io.tidemark.reports.page.Section;
import io.tidemark.reports.results.Cell;
import io.tidemark.reports.results.Results;
import io.tidemark.reports.stats.Measure;
import io.tidemark.reports.stats.Significance;
import io.tidemark.reports.table.Table;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The page of a plain JMH file, where nothing is known of what the benchmarks mean. */
final class JmhPage {
  private JmhPage() {}

  static Page of(Results results) {
    List<JmhFamily> families = JmhFamily.of(results.cells());
    Section scores = new Section("scores", "Charts");
    List<Figure> figures = new ArrayList<>();
    families.forEach(family -> figures.addAll(family.figures(figures.size() + 1)));
    figures.stream()
        .limit(JmhFamily.MOST_CHARTS)
        .forEach(figure -> scores.show(Optional.of(figure)));
    if (figures.size() > JmhFamily.MOST_CHARTS) {
      scores.say("The first " + JmhFamily.MOST_CHARTS + " of " + figures.size() + " charts.");
    }
    return new Page(
        "JMH results",
        RunSections.subtitle(results),
        List.of(),
        List.of(
            "Scores of " + Text.count(results.cells().size(), "benchmark") + ".",
            "Each is compared with the cheapest of its class and mode that has the same"
                + " numeric parameters. A question mark means that no difference was found, after Holm's"
                + " correction."),
        List.of(),
        Warnings.of(results),
        List.of(table(families)),
        Report.INTERVALS,
        List.of(
            scores,
            new Section("percentiles", "Percentiles")
                .show(Tables.percentiles(results.cells(), Cell::label)),
            RunSections.environment(results)));
  }

  private static Table table(List<JmhFamily> families) {
    Map<Cell.Key, Measure> ratios = new LinkedHashMap<>();
    for (JmhFamily family : families) {
      for (Cell cell : family.cells()) {
        family
            .cheaperRival(cell)
            .ifPresent(r -> ratios.put(cell.key(), cell.cost().over(r.cost())));
      }
    }
    double[] pValues = Significance.adjusted(List.copyOf(ratios.values()));
    int tested = 0;
    List<List<String>> rows = new ArrayList<>();
    for (Cell cell : families.stream().flatMap(family -> family.cells().stream()).toList()) {
      String relative = cell.forks().isEmpty() ? Text.NONE : "1";
      Measure ratio = ratios.get(cell.key());
      if (ratio != null) {
        relative = ratio.interval().text() + (pValues[tested++] < Significance.LEVEL ? "" : " ?");
      }
      rows.add(
          List.of(
              cell.label(),
              cell.cost().interval().map(cell.unit()::fromNanos).text(),
              cell.unit().name(),
              Text.count(cell.forks().size()),
              relative));
    }
    return new Table(
        "summary",
        "Scores",
        List.of("benchmark", "score", "unit", "forks", "cost over cheapest"),
        rows);
  }
}
