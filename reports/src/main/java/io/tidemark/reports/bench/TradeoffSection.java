package io.tidemark.reports.bench;

import io.tidemark.core.text.Durations;
import io.tidemark.core.text.Text;
import io.tidemark.jmh.results.StreamTradeoff;
import io.tidemark.reports.page.Section;
import io.tidemark.reports.results.Results;
import io.tidemark.reports.tradeoff.Curves;
import io.tidemark.reports.tradeoff.LossChart;
import io.tidemark.reports.tradeoff.TradeoffWords;
import io.tidemark.simulator.tradeoff.Tradeoff;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The policies of other rules, by loss against delay. */
final class TradeoffSection {
  private TradeoffSection() {}

  static Section of(Results results) {
    Map<String, List<Tradeoff>> byWorkload = new LinkedHashMap<>();
    results
        .tradeoffs()
        .forEach(
            seed ->
                byWorkload
                    .computeIfAbsent(seed.workload(), name -> new ArrayList<>())
                    .add(seed.figures()));
    Section section = new Section("tradeoff", "Which policy loses least for its delay?");
    Section scores = new Section("scores", "Scores and settings");
    byWorkload.forEach(
        (workload, seeds) -> {
          Curves curves = new Curves(seeds);
          String file = Text.fileName(workload);
          section.show(LossChart.draw(workload, curves));
          scores
              .say(workload + ": " + TradeoffWords.headline(curves))
              .fold(TradeoffWords.scores("scores-" + file, curves).on(workload))
              .fold(
                  TradeoffWords.settings("settings-" + file, curves, policy -> true).on(workload));
        });
    return section
        .fold(scores.introduce(TradeoffWords.TERMS))
        .introduce(
            "A policy chooses where the watermark stands, and so trades records for earlier results. Generated streams have windows of %s."
                .formatted(Durations.exact(StreamTradeoff.WINDOW_MILLIS)));
  }
}
