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
import java.util.function.BiConsumer;
import java.util.function.Predicate;

/** Says when a run is too short or too noisy to tell, or a plug-in is not what it claims. */
final class Warnings {
  /** An interval that reaches this far above its value hides the differences that matter. */
  static final double NOISY = 0.10;

  private Warnings() {}

  static List<String> of(Results results) {
    List<String> warnings = new ArrayList<>(brokenClaims(results));
    List<Cell> cells = results.cells();
    BiConsumer<Predicate<Cell>, String> warn =
        (test, form) -> {
          List<Cell> some = cells.stream().filter(test).toList();
          if (!some.isEmpty()) {
            warnings.add(
                form.formatted(
                    some.size() + " of " + Text.count(cells.size(), "benchmark"),
                    some.get(0).label()));
          }
        };
    warn.accept(
        Cell::cold,
        "%s did not warm up and decide nothing, such as %s. The compiler never rested, or code that allocates only while it is cold still did.");
    warn.accept(
        cell -> cell.forks().isEmpty() && !cell.cold(), "No usable score for %s, such as %s.");
    warn.accept(
        cell -> cell.forks().size() == 1,
        "Too short to tell: one fork, and so no interval, for %s.");
    warn.accept(
        cell -> cell.forks().size() > 1 && cell.forks().size() < Significance.ENOUGH_FORKS,
        "Too short to tell small differences: fewer than "
            + Significance.ENOUGH_FORKS
            + " forks for %s.");
    if (cells.stream().anyMatch(cell -> cell.pairing().isPresent())) {
      noisyHeadline(results).ifPresent(warnings::add);
    } else {
      warn.accept(
          cell -> cell.cost().resolution(Significance.LEVEL) > NOISY,
          "Too noisy to tell differences under 10%% for %s, such as %s.");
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
                "Too noisy to tell differences under 10%% for %s of %s. The widest interval is that of %s over %s (%s)."
                    .formatted(
                        noisy.size(),
                        Text.count(headline.size(), "headline ratio"),
                        worst.subject().label(),
                        worst.rival().subject(),
                        Text.change(worst.reach())));
  }

  private static String batchSizeOf(Cell cell) {
    return cell.params().getOrDefault(Names.BATCH_SIZE, "");
  }

  /** A sentence for each strategy that claims the reference's verdicts and does not give them. */
  private static List<String> brokenClaims(Results results) {
    return Tally.of(results.fidelity()).stream()
        .filter(
            tally -> tally.name().equals(Names.EXACT) || results.plugin(tally.name()).isPresent())
        .filter(tally -> tally.misjudged() > 0)
        .map(
            tally ->
                "%s claims the reference's verdicts, but misjudged %s. tidemark check finds a smallest case."
                    .formatted(tally.name(), Text.count(tally.misjudged(), "record")))
        .toList();
  }
}
