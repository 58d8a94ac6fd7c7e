package io.tidemark.reports.trace;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.tidemark.core.WatermarkConfig;
import io.tidemark.core.text.Durations;
import io.tidemark.core.text.Text;
import io.tidemark.reports.page.Section;
import io.tidemark.reports.table.Table;
import io.tidemark.reports.tradeoff.Curves;
import io.tidemark.reports.tradeoff.LossChart;
import io.tidemark.reports.tradeoff.TradeoffWords;
import io.tidemark.simulator.tradeoff.Baselines;
import io.tidemark.simulator.tradeoff.LateAgainstLag;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;

/** The part of a replay's report that weighs late records against lag, at one target. */
record AdaptiveReport(LateAgainstLag found, WatermarkConfig config) {
  /** Below this share of the records, standing at the cap is only how a stream opens. */
  private static final double NOTABLY_AT_CAP = 0.01;

  List<String> answer() {
    if (found.timedRecords() == 0) {
      return List.of("The adaptive bound had no timed record to judge.");
    }
    LateAgainstLag.Point adaptive = found.adaptive();
    List<String> lines = new ArrayList<>();
    lines.add(
        "Late under the adaptive bound: %s, %s the target of %s, at a mean lag of %s."
            .formatted(
                Text.part(adaptive.late(), found.timedRecords()),
                adaptive.late() <= found.allowedLate() ? "within" : "above",
                Text.percent(found.lateShare()),
                Durations.rough(adaptive.meanLagMillis())));
    lines.add(
        "A fixed bound, chosen in hindsight, needs %s to make no more late, and %s to keep to the target. tradeoff compares them at every target."
            .formatted(
                Durations.both(adaptive.matchingBoundMillis()),
                Durations.both(found.bestFixed().maxLatenessMillis())));
    lines.add(cap());
    if (!config.minAdvance().isZero()) {
      lines.add("The fixed bounds take every step; add --min-advance 0 to compare like with like.");
    }
    return lines;
  }

  void print(PrintWriter out) {
    out.println();
    answer().forEach(out::println);
    CommandReport.print(table(), out);
  }

  Section section() {
    return new Section("late-against-lag", "Late records against watermark lag")
        .say(TradeoffWords.TERMS)
        .show(LossChart.draw("", curves()))
        .show(table());
  }

  void fill(ObjectNode json) {
    LateAgainstLag.Point adaptive = found.adaptive();
    json.putObject("adaptive")
        .put("late", adaptive.late())
        .put("meanLagMillis", adaptive.meanLagMillis())
        .put("withinTarget", adaptive.late() <= found.allowedLate());
    json.putPOJO("lateAgainstLag", found);
  }

  private Curves curves() {
    return new Curves(List.of(found.asTradeoff()));
  }

  private Table table() {
    return TradeoffWords.settings(
        "late-against-lag", curves(), policy -> !policy.equals(Baselines.FIXED.name()));
  }

  private String cap() {
    String cap = "The cap, maxLateness " + Durations.exact(found.capMillis());
    String beyond = Text.part(found.beyondCap(), found.timedRecords());
    if (found.beyondCap() > found.allowedLate()) {
      return "%s, was binding: the records beyond it alone are %s. Raise it to keep to the target."
          .formatted(cap, beyond);
    }
    return (double) found.recordsAtCap() < NOTABLY_AT_CAP * (double) found.timedRecords()
        ? cap + ", was not binding."
        : "%s, was binding for %s of the records. Beyond it: %s."
            .formatted(cap, Text.share(found.recordsAtCap(), found.timedRecords()), beyond);
  }
}
