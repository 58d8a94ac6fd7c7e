package io.tidemark.reports.trace;

import static io.tidemark.reports.trace.EngineJson.unless;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.tidemark.advisor.Advice;
import io.tidemark.advisor.Obstacle;
import io.tidemark.advisor.Setting;
import io.tidemark.advisor.Setting.Choice;
import io.tidemark.advisor.Setting.IdleChoice;
import io.tidemark.advisor.Trust;
import io.tidemark.advisor.cause.Finding;
import io.tidemark.advisor.snippet.Snippet;
import io.tidemark.core.text.Durations;
import io.tidemark.core.text.Text;
import io.tidemark.reports.page.Page;
import io.tidemark.reports.page.Section;
import io.tidemark.reports.table.Columns;
import io.tidemark.reports.table.Table;
import io.tidemark.simulator.ResultDelay;
import io.tidemark.simulator.engine.Job;
import io.tidemark.traces.Trace;
import java.io.PrintWriter;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** What {@code advise} says. */
public final class AdviceReport extends CommandReport {
  private final Trace trace;
  private final Advice advice;
  private final OptionalLong today;
  private final List<Table> losses;
  private final List<String> lines;

  /** {@code today} is the bound in use, which the advisor must have tried too. */
  public AdviceReport(Trace trace, Advice advice, OptionalLong today, List<Table> losses) {
    super("advice", 2, trace, advice.diagnosis());
    this.trace = trace;
    lines = new AdviceWords(trace, advice, today).lines();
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
    return findings.stream()
        .filter(finding -> !advice.mends(finding) && !finding.message().equals(headline))
        .toList();
  }

  @Override
  void printFigures(PrintWriter out) {
    lines.forEach(out::println);
    if (!advice.snippets().isEmpty()) {
      List<String> options =
          advice.snippets().stream().map(each -> "--snippet " + each.key()).toList();
      out.printf(
          "For the settings to paste add %s, and for other bounds --out DIR.%n",
          String.join(" or ", options));
    }
  }

  /** The top level is the answer. */
  @Override
  void fill(ObjectNode json) {
    json.put("targetMet", advice.obstacle().isEmpty()).putNull("maxLatenessMillis");
    advice.obstacle().ifPresent(why -> json.put("obstacle", why.describe()));
    advice.answer().ifPresent(answer -> fillSetting(json, answer));
    advice.inFlinkSql().ifPresent(loss -> json.putPOJO("catchUpInFlinkSql", loss));
    advice
        .setAside()
        .ifPresent(
            wrong -> json.put("guard", wrong.describeGuards()).put("setAside", wrong.count()));
    json.put("maxLate", advice.target().share())
        .put("allowedLate", advice.target().allowedOf(trace.timed()))
        .put("records", trace.size())
        .put("skippedRows", trace.skippedRows())
        .put("untimed", trace.untimed())
        .put("outOfOrder", advice.outOfOrder())
        .put("maxDisorderMillis", advice.maxDisorderMillis())
        .putPOJO("curve", advice.curve());
    advice.asGiven().ifPresent(given -> fillSetting(json.putObject("asGiven"), given));
    ObjectNode snippets = json.putObject("snippets");
    advice.snippets().forEach(snippet -> snippets.put(snippet.key(), snippet.text()));
  }

  @Override
  Page page() {
    return page(
        "Advice for " + trace.name(),
        advice.answer().map(answer -> EngineWords.job(answer.job()) + ", ").orElse("")
            + Text.count(trace.partitions(), "partition"),
        lines,
        List.of(),
        advice.answer().map(this::sections).orElse(List.of()));
  }

  private List<Section> sections(Setting answer) {
    TrustWords trust = new TrustWords(answer, advice.target().share(), trace.timed());
    Section idleness =
        new Section("idleness", "Idle timeouts")
            .show(idleTimeouts(answer))
            .introduce(
                "A timeout lets windows close while a partition is silent, and loses what that partition brings for them when it returns. Each row gives the loss at the advised bound, and then the least bound that meets the target with that timeout.");
    Section trusted =
        new Section("trust", "How far to trust it")
            .say(String.join(" ", trust.lines()))
            .show(trust.stretches());
    Section mended = new Section("mended", "What the advice has seen to");
    findings.stream().filter(advice::mends).map(Finding::message).forEach(mended::say);
    Section snippets = new Section("snippets", "Settings to paste");
    advice.snippets().forEach(snippet -> snippets.quote(snippet.text()));
    snippets.introduce(
        "Each sets all that the figures rely on, and its comments say what it assumes.");
    return List.of(bounds(answer), idleness, trusted, mended, LossTables.section(losses), snippets);
  }

  private Section bounds(Setting answer) {
    Job job = answer.job();
    Columns<Choice> columns =
        new Columns<Choice>()
            .text(
                job.drops() ? "bound" : "maxLateness",
                row -> Durations.exact(row.maxLatenessMillis()))
            .count(job.drops() ? "lost" : "late", Choice::lost)
            .text("share", row -> Text.share(row.lost(), trace.timed()));
    Section section = new Section("bounds", "What other bounds would do");
    String title = job.drops() ? "Loss by bound" : "Late records by bound";
    if (job.windows() != null) {
      columns.delays(Choice::delay);
      title =
          "Loss, live or catching up, and delay by bound"
              + (answer.sampled() ? "; other delays from sampled keys" : "");
      section.say(
          "A greater bound loses fewer records, and results wait longer. A record is lost if it misses any of its windows, and each row has the worse of live and catching up.");
    } else {
      section.say(
          job.drops()
              ? "A greater bound loses fewer records, and the job keeps its state longer by as much. Each row has the worse of live and catching up."
              : "A greater bound makes fewer records late, and delays every result by as much. With a greater minAdvance, or Flink's periodic watermarks, no more are late than shown here.");
    }
    columns.text("note", row -> note(row, job));
    return section
        .show(new BoundChart(advice, answer, trace.timed()).draw())
        .show(columns.table("bounds", title, answer.bounds().stream()));
  }

  private String note(Choice row, Job job) {
    if (row.maxLatenessMillis() == job.boundMillis()) {
      return "advised";
    }
    boolean inUse = today.equals(OptionalLong.of(row.maxLatenessMillis()));
    return inUse ? "today" : !job.drops() && row.lost() == 0 ? "greatest disorder" : "";
  }

  private static Table idleTimeouts(Setting answer) {
    String title =
        "What an idle timeout gains and loses" + (answer.sampled() ? ", from sampled keys" : "");
    return new Columns<IdleChoice>()
        .text(
            "idle timeout",
            row -> row.idleTimeoutMillis() == 0 ? "none" : Durations.exact(row.idleTimeoutMillis()))
        .count("lost at " + Durations.exact(answer.job().boundMillis()), IdleChoice::lostAtAdvised)
        .countIfKnown("its own bound, ms", row -> row.meeting().map(Choice::maxLatenessMillis))
        .countIfKnown("lost", row -> row.meeting().map(Choice::lost))
        .count("windows closed", IdleChoice::windowsClosed)
        .delays(IdleChoice::delay)
        .text("note", row -> row.best() && row.delay().isPresent() ? "best" : "")
        .table("idle-timeouts", title, answer.idleTimeouts().stream());
  }

  private void fillSetting(ObjectNode json, Setting setting) {
    json.put("maxLatenessMillis", setting.job().boundMillis());
    json.put("late", setting.late());

    if (setting.job().drops()) {
      fillWindows(json, setting);
    }
    Trust trust = setting.trust();
    json.putPOJO("holdout", trust.holdout());
    ArrayNode stretches = json.putArray("stretchBoundsMillis");
    trust.stretchBounds().forEach(bound -> stretches.add(unless(Long.MAX_VALUE, bound)));
    json.put(
        "tooShort", new TrustWords(setting, advice.target().share(), trace.timed()).isTooShort());
    json.put("recordsWanted", unless(Long.MAX_VALUE, trust.recordsWanted()));
  }

  private void fillWindows(ObjectNode json, Setting setting) {
    json.put("lost", setting.lost());
    setting.prediction().ifPresent(run -> EngineJson.fill(json.putObject("engine"), run, trace));
    ArrayNode bounds = json.putArray("tradeOff");
    setting.bounds().forEach(choice -> fillChoice(bounds.addObject(), Optional.of(choice)));
    ArrayNode timeouts = json.putArray("idleTimeouts");
    for (IdleChoice idle : setting.idleTimeouts()) {
      ObjectNode row = timeouts.addObject();
      row.put("idleTimeoutMillis", unless(0, idle.idleTimeoutMillis()));
      fillChoice(row.put("lostAtAdvised", idle.lostAtAdvised()), idle.meeting());
      row.put("windowsClosed", idle.windowsClosed()).put("best", idle.best());
    }
    json.put("sampled", setting.sampled());
  }

  private static void fillChoice(ObjectNode json, Optional<Choice> choice) {
    Optional<ResultDelay> delay = choice.flatMap(Choice::delay);
    json.put("maxLatenessMillis", choice.map(Choice::maxLatenessMillis).orElse(null))
        .put("lost", choice.map(Choice::lost).orElse(null))
        .put("delayP50Millis", delay.map(ResultDelay::p50Millis).orElse(null))
        .put("delayP99Millis", delay.map(ResultDelay::p99Millis).orElse(null));
  }
}
