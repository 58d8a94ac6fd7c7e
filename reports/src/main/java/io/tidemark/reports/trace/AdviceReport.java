package io.tidemark.reports.trace;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.tidemark.advisor.Advice;
import io.tidemark.advisor.Setting;
import io.tidemark.core.text.Text;
import io.tidemark.reports.page.Page;
import io.tidemark.reports.page.Section;
import io.tidemark.traces.Trace;
import java.io.PrintWriter;
import java.util.List;
import java.util.OptionalLong;

/** What {@code advise} says. */
public final class AdviceReport extends TraceReport {
  private final Advice advice;
  private final Setting answer;
  private final OptionalLong today;
  private final AdviceTables tables;
  private final TrustWords trust;

  /** {@code today} is the bound in use, which the advisor must have tried too. */
  public AdviceReport(Trace trace, Advice advice, OptionalLong today) {
    super("advice", trace, advice.diagnosis());
    this.advice = advice;
    this.today = today;
    answer = advice.answer();
    tables = new AdviceTables(answer, today, trace.size());
    trust = new TrustWords(answer, advice.target().share(), trace.size());
  }

  @Override
  public List<String> warnings() {
    Setting clockOwner = advice.setAside().isPresent() ? answer : advice.asGiven().orElse(answer);
    return warnings(advice.outOfOrder(), clockOwner.outcome().stream().toList());
  }

  @Override
  void printFigures(PrintWriter out) {
    new AdviceWords(trace, advice, today).lines().forEach(out::println);
    out.println();
    trust.lines().forEach(out::println);
    print(tables.bounds(), out);
    if (!answer.idleTimeouts().isEmpty()) {
      print(tables.idleTimeouts(), out);
    }
    advice.snippets().forEach(snippet -> out.printf("%n%s%n", snippet.text()));
  }

  @Override
  void fill(ObjectNode json) {
    AdviceJson.fill(json, trace, advice);
  }

  @Override
  Page page() {
    boolean windowed = answer.job().windows() != null;
    double target = advice.target().share().doubleValue();
    Section bounds =
        new Section("bounds", "What other bounds would do")
            .say(
                windowed
                    ? "A greater bound loses fewer records, and results wait longer. A record is lost if it misses any of its windows."
                    : "A greater bound makes fewer records late, and delays every result by as much. With a greater minAdvance, or Flink's periodic watermarks, no more are late than shown here.")
            .show(
                windowed
                    ? new TradeOffChart(answer, trace.size(), target).draw()
                    : CurveChart.draw(advice, trace.size()))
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
    return page(
        "Advice for " + trace.name(),
        (windowed ? EngineWords.job(answer.job()) : "minAdvance 0")
            + (trace.partitions() < 2
                ? ", one partition"
                : ", " + Text.count(trace.partitions(), "partition")),
        new AdviceWords(trace, advice, today).lines(),
        List.of(bounds, idleness, trusted, snippets));
  }
}
