package io.tidemark.reports.trace;

import io.tidemark.reports.table.Text;
import io.tidemark.workloads.advise.Advice;
import io.tidemark.workloads.advise.EngineAdvice;
import java.util.ArrayList;
import java.util.List;

/** The answer of advise in sentences, the headline first. */
record AdviceWords(AdviceReport report) {

  List<String> lines() {
    return report.fit().engine().map(this::forWindows).orElseGet(this::forLateRecords);
  }

  private List<String> forLateRecords() {
    Advice advice = report.advice();
    List<String> lines = new ArrayList<>();
    lines.add(headline("maxLateness"));
    lines.add(
        "That is the least bound with at most %s late: %s of %s. Without a time: %s."
            .formatted(
                Spans.target(report.maxLate()),
                Spans.part(advice.bound().late(), advice.records()),
                Text.count(advice.records(), "record"),
                Text.count(advice.untimed())));
    report
        .fit()
        .today()
        .map(
            today ->
                "Today's %s makes %s late."
                    .formatted(
                        Spans.both(today.maxLatenessMillis()),
                        Spans.part(today.late(), advice.records())))
        .ifPresent(lines::add);
    if (report.fit().millis() > 0) {
      lines.add(
          "A late record is lost only if its window has closed. Add --engine and --window for the bound that a windowed job needs.");
    }
    return lines;
  }

  private List<String> forWindows(EngineAdvice engine) {
    EngineAdviceWords words =
        new EngineAdviceWords(engine, Spans.target(report.maxLate()), report.advice().records());
    List<String> lines = new ArrayList<>();
    lines.add(words.obstacle().orElseGet(() -> headline(words.setting())));
    lines.addAll(words.cost());
    report.fit().today().ifPresent(today -> lines.add(words.today(today.maxLatenessMillis())));
    if (!report.source().hasArrivals()) {
      lines.add(EngineWords.NO_ARRIVALS);
    }
    return lines;
  }

  private String headline(String setting) {
    return "Set %s to %s.".formatted(setting, Spans.both(report.fit().millis()));
  }
}
