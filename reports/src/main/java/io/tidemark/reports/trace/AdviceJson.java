package io.tidemark.reports.trace;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.tidemark.workloads.advise.Advice;
import io.tidemark.workloads.advise.Advice.Holdout;
import io.tidemark.workloads.advise.EngineAdvice;
import io.tidemark.workloads.advise.EngineAdvice.Choice;
import io.tidemark.workloads.advise.EngineAdvice.IdleChoice;
import io.tidemark.workloads.advise.Trust;
import io.tidemark.workloads.replay.ResultDelay;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The JSON of advise. Its keys are a contract, listed in docs/advice.md. */
final class AdviceJson {
  private static final int FORMAT_VERSION = 2;
  private static final ObjectMapper MAPPER = new ObjectMapper();

  private AdviceJson() {}

  static String of(AdviceReport report) {
    ObjectNode json = MAPPER.createObjectNode().put("formatVersion", FORMAT_VERSION);
    AdviceReport answer = report.recommended();
    fit(json, answer);
    report
        .remedy()
        .flatMap(Remedy::setAside)
        .ifPresent(
            rows ->
                json.put("guard", Remedy.describe(rows)).put("setAside", report.recordsSetAside()));
    Advice stream = report.advice();
    json.put("maxLate", report.maxLate())
        .put("allowedLate", stream.allowedLate())
        .put("records", stream.records())
        .put("untimed", stream.untimed())
        .put("outOfOrder", stream.outOfOrder())
        .put("maxDisorderMillis", stream.maxDisorderMillis())
        .put("skippedRows", report.source().skippedRows())
        .set("curve", MAPPER.valueToTree(answer.advice().curve()));
    if (report.remedy().isPresent()) {
      fit(json.putObject("asGiven"), report);
    }
    ObjectNode snippets = json.putObject("snippets");
    report.snippets().forEach(snippet -> snippets.put(snippet.key(), snippet.text()));
    CauseViews.addTo(json, report.source());
    report.warnings().forEach(json.putArray("warnings")::add);
    return json.toString();
  }

  private static void fit(ObjectNode json, AdviceReport report) {
    Fit fit = report.fit();
    json.put("maxLatenessMillis", fit.meetsTarget() ? Long.valueOf(fit.millis()) : null);
    json.put("late", fit.bound().late());
    json.put("targetMet", fit.engine().flatMap(EngineAdvice::obstacle).isEmpty());
    fit.engine().ifPresent(engine -> engine(json, engine, report.source()));
    Trust trust = fit.trust();
    Holdout holdout = trust.holdout();
    json.putObject("holdout")
        .put("maxLatenessMillis", holdout.maxLatenessMillis())
        .put("records", holdout.records())
        .put("late", holdout.late())
        .put("holds", holdout.holds());
    ArrayNode stretches = json.putArray("stretchBoundsMillis");
    trust.stretchBounds().forEach(bound -> stretches.add(finite(bound)));
    json.put("tooShort", report.trust().isTooShort());
    json.put("recordsWanted", finite(trust.recordsWanted()));
  }

  private static void engine(ObjectNode json, EngineAdvice advice, TraceSource source) {
    json.put("lost", advice.advised().lost());
    advice
        .obstacle()
        .map(obstacle -> obstacle.name().toLowerCase(Locale.ROOT).replace('_', '-'))
        .ifPresent(name -> json.put("obstacle", name));
    advice.outcome().ifPresent(run -> EngineJson.fill(json.putObject("engine"), run, source));
    ArrayNode bounds = json.putArray("tradeOff");
    advice.bounds().forEach(choice -> choice(bounds.addObject(), Optional.of(choice)));
    ArrayNode timeouts = json.putArray("idleTimeouts");
    for (IdleChoice idle : advice.idleTimeouts()) {
      long millis = idle.idleTimeoutMillis();
      ObjectNode row =
          timeouts.addObject().put("idleTimeoutMillis", millis == 0 ? null : Long.valueOf(millis));
      choice(row.put("lostAtAdvised", idle.lostAtAdvised()), idle.meeting());
      row.put("windowsClosed", idle.windowsClosed()).put("best", idle.best());
    }
    json.put("sampled", advice.sampled());
  }

  private static void choice(ObjectNode json, Optional<Choice> choice) {
    Optional<ResultDelay> delay = choice.flatMap(Choice::delay);
    json.put("maxLatenessMillis", choice.map(Choice::maxLatenessMillis).orElse(null))
        .put("lost", choice.map(Choice::lost).orElse(null))
        .put("delayP50Millis", delay.map(ResultDelay::p50Millis).orElse(null))
        .put("delayP99Millis", delay.map(ResultDelay::p99Millis).orElse(null));
  }

  private static @Nullable Long finite(long value) {
    return value == Long.MAX_VALUE ? null : Long.valueOf(value);
  }
}
