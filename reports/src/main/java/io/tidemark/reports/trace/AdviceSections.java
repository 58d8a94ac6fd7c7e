package io.tidemark.reports.trace;

import io.tidemark.reports.chart.Figure;
import io.tidemark.reports.snippet.Snippet;
import io.tidemark.reports.table.Table;
import io.tidemark.reports.trace.TracePage.Section;
import io.tidemark.workloads.advise.EngineAdvice;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The sections of the page of advise. */
record AdviceSections(AdviceReport report, List<Snippet> snippets) {

  List<Section> all() {
    List<Section> sections = new ArrayList<>();
    sections.add(bounds());
    report.tables().idleTimeouts().map(AdviceSections::idleTimeouts).ifPresent(sections::add);
    sections.add(
        new Section(
            "How far to trust it",
            String.join(" ", report.trust().lines()),
            List.of(),
            List.of(),
            report.tables().stretches().stream().toList()));
    List<String> code = snippets.stream().map(Snippet::text).toList();
    if (!code.isEmpty()) {
      sections.add(
          new Section(
              "Settings to paste",
              "Each sets all that the figures rely on, and its comments say what it assumes.",
              code,
              List.of(),
              List.of()));
    }
    return sections;
  }

  private Section bounds() {
    Optional<EngineAdvice> engine = report.fit().engine();
    double target = report.maxLate().doubleValue();
    Optional<Figure> chart =
        engine.isPresent()
            ? new TradeOffChart(engine.get(), report.advice().records(), target).draw()
            : CurveChart.draw(report.advice(), target);
    return new Section(
        "What other bounds would do",
        engine.isPresent()
            ? "A greater bound loses fewer records, and results wait longer. A record is lost if it misses any of its windows."
            : "A greater bound makes fewer records late, and delays every result by as much. With a greater minAdvance, or Flink's periodic watermarks, no more are late than shown here.",
        List.of(),
        chart.stream().toList(),
        List.of(report.tables().bounds()));
  }

  private static Section idleTimeouts(Table table) {
    return new Section(
        "Idle timeouts",
        "A timeout lets windows close while a partition is silent, and loses what that partition"
            + " brings for them when it returns. Each row gives the loss at the advised bound, and"
            + " then the least bound that meets the target with that timeout.",
        List.of(),
        List.of(),
        List.of(table));
  }
}
