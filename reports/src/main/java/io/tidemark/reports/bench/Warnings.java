package io.tidemark.reports.bench;

import io.tidemark.core.text.Text;
import io.tidemark.jmh.results.Names;
import io.tidemark.reports.chart.ChartStyle;
import io.tidemark.reports.results.Cell;
import io.tidemark.reports.results.Results;
import io.tidemark.reports.results.Tally;
import io.tidemark.reports.stats.Significance;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;

/** Says when a run is too short or too noisy to tell, or a plug-in is not what it claims. */
final class Warnings {
  /** An interval that reaches this far above its value hides the differences that matter. */
  static final double NOISY = 0.10;

  private Warnings() {}

  static List<String> of(Results results) {
    List<String> warnings = new ArrayList<>(brokenClaims(results));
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
    if (cells.stream().anyMatch(cell -> cell.pairing().isPresent())) {
      noisyHeadline(results).ifPresent(warnings::add);
    } else {
      List<Cell> noisy = those.apply(cell -> reach(cell) > NOISY);
      noisy.stream()
          .max(Comparator.comparingDouble(Warnings::reach))
          .map(worst -> tooNoisy(share.apply(noisy), worst.label(), reach(worst)))
          .ifPresent(warnings::add);
    }
    if ("scalar".equals(results.environment().get("kernel"))) {
      warnings.add(
          "The Vector API was not available, so these are the costs of the scalar kernel.");
    }
    if (results.stress().filter(stress -> stress.status().equals("failed")).isPresent()) {
      warnings.add("The concurrency checks failed.");
    }
    if (!ChartStyle.canDraw()) {
      warnings.add(
          "No charts: Java found no font. Install fontconfig and a font, then run report.");
    }
    return warnings;
  }

  /** Paired costs swing with the machine while their ratios hold, so only the ratios count. */
  private static Optional<String> noisyHeadline(Results results) {
    Optional<String> size =
        results.grid(Names.BATCH_COST).headline().map(slice -> slice.param(Names.BATCH_SIZE));
    List<SpeedUp> headline =
        SpeedUp.allOf(results).stream()
            .filter(each -> each.subject().benchmark().equals(Names.BATCH_COST))
            .filter(each -> each.subject().subject().equals(Names.EXACT))
            .filter(each -> Names.isYardstick(each.rival().subject()))
            .filter(each -> size.stream().anyMatch(s -> s.equals(batchSizeOf(each.subject()))))
            .toList();
    List<SpeedUp> noisy = headline.stream().filter(each -> each.reach() > NOISY).toList();
    return noisy.stream()
        .max(Comparator.comparingDouble(SpeedUp::reach))
        .map(
            worst ->
                tooNoisy(
                    noisy.size() + " of " + Text.count(headline.size(), "headline ratio"),
                    worst.subject().label() + " over " + worst.rival().subject(),
                    worst.reach()));
  }

  private static String batchSizeOf(Cell cell) {
    return cell.params().getOrDefault(Names.BATCH_SIZE, "");
  }

  private static String tooNoisy(String which, String widest, double reach) {
    return "Too noisy to tell differences under %s for %s. The widest interval is that of %s (%s)."
        .formatted(Text.percent(NOISY), which, widest, Text.change(reach));
  }

  private static double reach(Cell cell) {
    return cell.cost().resolution(Significance.LEVEL);
  }

  /** A sentence for each plug-in that claims the reference's verdicts and does not give them. */
  private static List<String> brokenClaims(Results results) {
    return results.plugins().stream()
        .filter(plugin -> !plugin.approximate())
        .map(plugin -> Tally.of(plugin.name(), results.fidelity()))
        .filter(tally -> tally.misjudged() > 0)
        .map(
            tally ->
                "The plug-in %s does not say that it is approximate, but misjudged %s. tidemark check finds a smallest case."
                    .formatted(tally.name(), Text.count(tally.misjudged(), "record")))
        .toList();
  }
}
