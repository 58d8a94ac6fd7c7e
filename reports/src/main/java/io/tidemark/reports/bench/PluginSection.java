package io.tidemark.reports.bench;

import io.tidemark.core.text.Text;
import io.tidemark.jmh.results.RunResult;
import io.tidemark.jmh.results.StreamFidelity.Judged;
import io.tidemark.reports.page.Section;
import io.tidemark.reports.results.Results;
import io.tidemark.reports.results.Tally;
import io.tidemark.reports.table.Table;
import java.util.List;

/** The user's strategies and the approximate ones, by what they give up and what they gain. */
final class PluginSection {
  private PluginSection() {}

  static Section of(Results results) {
    List<List<String>> rows =
        Tally.of(results.fidelity()).stream()
            .filter(t -> results.plugin(t.name()).isPresent() || results.isApproximate(t.name()))
            .map(tally -> row(results, tally))
            .toList();
    String heading =
        results.plugins().isEmpty()
            ? "Approximate strategies"
            : "Plug-ins and approximate strategies";
    return new Section("plugins", heading)
        .show(
            new Table(
                "plugins",
                "Over all replays",
                List.of(
                    "strategy",
                    "from",
                    "aims to be",
                    "late",
                    "late under per-record",
                    "W ahead of per-record's, ms"),
                rows,
                /* nameColumns= */ 3))
        .introduce(
            "An approximate strategy differs from per-record on purpose, for example to give up some"
                + " records for a fresher watermark W. What the other tables count as its misjudged"
                + " records is the price of that. How far W is ahead is the mean over the replays.");
  }

  /** A sentence for each plug-in that claims the reference's verdicts and does not give them. */
  static List<String> brokenClaims(Results results) {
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

  /** Ends the title of a table, or a caption, that counts these subjects' faults. */
  static String approximateNote(Results results, List<String> subjects) {
    List<String> approximate = subjects.stream().filter(results::isApproximate).toList();
    return approximate.isEmpty() ? "" : ". Approximate by design: " + Text.list(approximate);
  }

  private static List<String> row(Results results, Tally tally) {
    double lag =
        tally.outcomes().stream().mapToDouble(Judged::lagMeanMillis).average().orElse(Double.NaN);
    return List.of(
        tally.name(),
        results.plugin(tally.name()).map(RunResult.Plugin::jar).orElse("built in"),
        results.isApproximate(tally.name()) ? "approximate" : "exact",
        Text.percent(tally.share(Judged::late)),
        Text.percent(tally.share(Judged::referenceLate)),
        Text.number(-lag));
  }
}
