package io.tidemark.reports.trace;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.tidemark.advisor.Advice;
import io.tidemark.advisor.Obstacle;
import io.tidemark.advisor.Setting;
import io.tidemark.advisor.cause.Finding;
import io.tidemark.advisor.snippet.Snippet;
import io.tidemark.core.text.Text;
import io.tidemark.reports.page.Page;
import io.tidemark.reports.page.Section;
import io.tidemark.traces.Trace;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Collectors;

/** What {@code advise} says. */
public final class AdviceReport extends TraceReport {
  private final Advice advice;
  private final OptionalLong today;
  private final Optional<LossTables> losses;

  /** {@code today} is the bound in use, which the advisor must have tried too. */
  public AdviceReport(Trace trace, Advice advice, OptionalLong today, Optional<LossTables> losses) {
    super("advice", trace, advice.diagnosis());
    this.advice = advice;
    this.today = today;
    this.losses = losses;
  }

  /** Returns the settings for one target, or nothing if there is no advice. */
  public Optional<String> snippet(String key) {
    return advice.snippets().stream()
        .filter(each -> each.key().equals(key))
        .map(Snippet::text)
        .findFirst();
  }

  @Override
  public List<Finding> leadingFindings() {
    String headline = advice.obstacle().map(Obstacle::message).orElse("");
    return super.leadingFindings().stream()
        .filter(finding -> !advice.mends(finding) && !finding.message().equals(headline))
        .toList();
  }

  @Override
  void printFigures(PrintWriter out) {
    new AdviceWords(trace, advice, today).lines().forEach(out::println);
    if (!advice.snippets().isEmpty()) {
      out.println(
          advice.snippets().stream()
              .map(snippet -> "--snippet " + snippet.key())
              .collect(
                  Collectors.joining(
                      " or ",
                      "For the settings to paste add ",
                      ", and for other bounds --out DIR.")));
    }
  }

  @Override
  void fillFigures(ObjectNode json) {
    AdviceJson.fill(json, trace, advice);
  }

  @Override
  Page page() {
    return page(
        "Advice for " + trace.name(),
        advice.answer().map(answer -> EngineWords.job(answer.job()) + ", ").orElse("")
            + Text.count(trace.partitions(), "partition"),
        new AdviceWords(trace, advice, today).lines(),
        List.of(),
        advice.answer().map(this::sections).orElse(List.of()));
  }

  private List<Section> sections(Setting answer) {
    AdviceTables tables = new AdviceTables(answer, today, trace.timed());
    TrustWords trust = new TrustWords(answer, advice.target().share(), trace.timed());
    boolean windowed = answer.job().windows() != null;
    double target = advice.target().share().doubleValue();
    Section bounds =
        new Section("bounds", "What other bounds would do")
            .say(
                windowed
                    ? "A greater bound loses fewer records, and results wait longer. A record is lost if it misses any of its windows, and each row has the worse of live and catching up."
                    : answer.job().drops()
                        ? "A greater bound loses fewer records, and the job keeps its state longer by as much. Each row has the worse of live and catching up."
                        : "A greater bound makes fewer records late, and delays every result by as much. With a greater minAdvance, or Flink's periodic watermarks, no more are late than shown here.")
            .show(
                windowed
                    ? new TradeOffChart(answer, trace.timed(), target).draw()
                    : answer.job().drops()
                        ? Optional.empty()
                        : CurveChart.draw(advice, answer, trace.timed()))
            .show(tables.bounds());
    Section idleness =
        new Section("idleness", "Idle timeouts")
            .show(tables.idleTimeouts())
            .introduce(
                "A timeout lets windows close while a partition is silent, and loses what that partition"
                    + " brings for them when it returns. Each row gives the loss at the advised bound, and"
                    + " then the least bound that meets the target with that timeout.");
    Section trusted =
        new Section("trust", "How far to trust it")
            .say(String.join(" ", trust.lines()))
            .show(tables.stretches());
    Section snippets = new Section("snippets", "Settings to paste");
    advice.snippets().forEach(snippet -> snippets.quote(snippet.text()));
    snippets.introduce(
        "Each sets all that the figures rely on, and its comments say what it assumes.");
    Section mended = new Section("mended", "What the advice has seen to");
    advice.diagnosis().findings().stream()
        .filter(advice::mends)
        .map(Finding::message)
        .forEach(mended::say);
    List<Section> all = new ArrayList<>(List.of(bounds, idleness, trusted, mended, snippets));
    losses.ifPresent(lost -> all.add(all.indexOf(snippets), lost.section()));
    return all;
  }
}
