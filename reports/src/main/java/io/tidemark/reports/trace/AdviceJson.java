package io.tidemark.reports.trace;

import static io.tidemark.reports.trace.CommandReport.MAPPER;
import static io.tidemark.reports.trace.EngineJson.unless;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.tidemark.advisor.Advice;
import io.tidemark.advisor.Setting;
import io.tidemark.advisor.Setting.Choice;
import io.tidemark.advisor.Setting.IdleChoice;
import io.tidemark.advisor.Trust;
import io.tidemark.simulator.ResultDelay;
import io.tidemark.simulator.loss.Target;
import io.tidemark.traces.Trace;
import java.util.Optional;

/** The JSON of advise. Its top level is the answer. */
final class AdviceJson {
  private AdviceJson() {}

  static void fill(ObjectNode json, Trace trace, Advice advice) {
    json.put("targetMet", advice.obstacle().isEmpty()).putNull("maxLatenessMillis");
    advice.obstacle().ifPresent(why -> json.put("obstacle", why.describe()));
    advice.answer().ifPresent(answer -> setting(json, answer, trace, advice.target()));
    advice.inFlinkSql().ifPresent(loss -> json.set("catchUpInFlinkSql", MAPPER.valueToTree(loss)));
    advice
        .setAside()
        .ifPresent(
            wrong -> json.put("guard", wrong.describeGuards()).put("setAside", wrong.count()));
    json.put("maxLate", advice.target().share())
        .put("allowedLate", advice.target().allowedOf(trace.timed()))
        .put("records", trace.size())
        .put("untimed", trace.untimed())
        .put("outOfOrder", advice.outOfOrder())
        .put("maxDisorderMillis", advice.maxDisorderMillis())
        .set("curve", MAPPER.valueToTree(advice.curve()));
    advice
        .asGiven()
        .ifPresent(given -> setting(json.putObject("asGiven"), given, trace, advice.target()));
    ObjectNode snippets = json.putObject("snippets");
    advice.snippets().forEach(snippet -> snippets.put(snippet.key(), snippet.text()));
  }

  private static void setting(ObjectNode json, Setting setting, Trace trace, Target target) {
    json.put("maxLatenessMillis", setting.job().boundMillis());
    json.put("late", setting.late());

    if (setting.job().drops()) {
      windows(json, setting, trace);
    }
    Trust trust = setting.trust();
    json.set("holdout", MAPPER.valueToTree(trust.holdout()));
    ArrayNode stretches = json.putArray("stretchBoundsMillis");
    trust.stretchBounds().forEach(bound -> stretches.add(unless(Long.MAX_VALUE, bound)));
    json.put("tooShort", new TrustWords(setting, target.share(), trace.timed()).isTooShort());
    json.put("recordsWanted", unless(Long.MAX_VALUE, trust.recordsWanted()));
  }

  private static void windows(ObjectNode json, Setting setting, Trace trace) {
    json.put("lost", setting.lost());
    setting.prediction().ifPresent(run -> EngineJson.fill(json.putObject("engine"), run, trace));
    ArrayNode bounds = json.putArray("tradeOff");
    setting.bounds().forEach(choice -> choice(bounds.addObject(), Optional.of(choice)));
    ArrayNode timeouts = json.putArray("idleTimeouts");
    for (IdleChoice idle : setting.idleTimeouts()) {
      ObjectNode row = timeouts.addObject();
      row.put("idleTimeoutMillis", unless(0, idle.idleTimeoutMillis()));
      choice(row.put("lostAtAdvised", idle.lostAtAdvised()), idle.meeting());
      row.put("windowsClosed", idle.windowsClosed()).put("best", idle.best());
    }
    json.put("sampled", setting.sampled());
  }

  private static void choice(ObjectNode json, Optional<Choice> choice) {
    Optional<ResultDelay> delay = choice.flatMap(Choice::delay);
    json.put("maxLatenessMillis", choice.map(Choice::maxLatenessMillis).orElse(null))
        .put("lost", choice.map(Choice::lost).orElse(null))
        .put("delayP50Millis", delay.map(ResultDelay::p50Millis).orElse(null))
        .put("delayP99Millis", delay.map(ResultDelay::p99Millis).orElse(null));
  }
}
