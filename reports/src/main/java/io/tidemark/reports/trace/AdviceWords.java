package io.tidemark.reports.trace;

import io.tidemark.reports.table.Text;
import io.tidemark.workloads.advise.Advice;
import io.tidemark.workloads.advise.EngineAdvice;
import io.tidemark.workloads.diagnose.Suspects;
import io.tidemark.workloads.engine.EngineSettings;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The answer of advise in sentences, the headline first. */
final class AdviceWords {
  private final AdviceReport asGiven;
  private final AdviceReport shown;
  private final Optional<Suspects> setAside;

  AdviceWords(AdviceReport report) {
    asGiven = report;
    shown = report.recommended();
    setAside = report.remedy().flatMap(Remedy::setAside);
  }

  List<String> lines() {
    return shown.fit().engine().map(this::forWindows).orElseGet(this::forLateRecords);
  }

  private List<String> forLateRecords() {
    Advice advice = shown.advice();
    List<String> lines = new ArrayList<>();
    lines.add(headline("maxLateness", ""));
    lines.add(
        "That is the least bound with at most %s late: %s of %s. Without a time: %s."
            .formatted(
                Spans.target(shown.maxLate()),
                Spans.part(advice.bound().late(), advice.records()),
                Text.count(advice.records(), "record"),
                Text.count(asGiven.advice().untimed())));
    setAside.ifPresent(rows -> lines.add(unguarded()));
    shown.fit().today().map(this::lateToday).ifPresent(lines::add);
    if (shown.fit().millis() > 0) {
      lines.add(
          "A late record is lost only if its window has closed. Add --engine and --window for the bound that a windowed job needs.");
    }
    return lines;
  }

  private List<String> forWindows(EngineAdvice engine) {
    EngineAdviceWords words =
        new EngineAdviceWords(engine, Spans.target(shown.maxLate()), shown.advice().records());
    EngineSettings given = asGiven.fit().engine().orElseThrow().job();
    boolean addsTimeout = engine.job().idleTimeoutMillis() != given.idleTimeoutMillis();
    String timeout = ", and the idle timeout to " + Spans.exact(engine.job().idleTimeoutMillis());
    List<String> lines = new ArrayList<>();
    if (engine.job().emitIntervalMillis() != given.emitIntervalMillis()) {
      lines.add(ClockWords.withoutTicks(asGiven.fit().outcomes()));
    }
    lines.add(
        words.obstacle().orElseGet(() -> headline(words.setting(), addsTimeout ? timeout : "")));
    lines.addAll(words.cost());
    (addsTimeout ? words.stall() : words.idleness()).ifPresent(lines::add);
    setAside.ifPresent(rows -> lines.add(unguarded()));
    shown
        .fit()
        .today()
        .map(today -> todays(today) + " " + words.costOf(today.maxLatenessMillis()))
        .ifPresent(lines::add);
    ClockWords.standIn(shown.source()).ifPresent(lines::add);
    return lines;
  }

  private String headline(String setting, String more) {
    return setAside.map(rows -> "Set aside " + Remedy.describe(rows) + ", and set ").orElse("Set ")
        + "%s to %s%s.".formatted(setting, Spans.both(shown.fit().millis()), more);
  }

  private String unguarded() {
    return "That sets aside %s, which these figures count as having no time and not as lost. With them %s."
        .formatted(Spans.part(asGiven.recordsSetAside(), shown.advice().records()), withSuspects());
  }

  private String withSuspects() {
    if (asGiven.fit().clockStands() && !shown.fit().clockStands()) {
      return "the trace's clock stands still, which hides what they would cost a real job";
    }
    return asGiven.fit().meetsTarget()
        ? "the bound would have to be " + Spans.rough((double) asGiven.fit().millis())
        : "no bound meets the target";
  }

  private String lateToday(Advice.Bound today) {
    return todays(today)
        + " makes "
        + Spans.part(today.late(), shown.advice().records())
        + " late.";
  }

  private String todays(Advice.Bound today) {
    return (asGiven.remedy().isPresent() ? "With the rest of this advice, today's " : "Today's ")
        + Spans.both(today.maxLatenessMillis());
  }
}
