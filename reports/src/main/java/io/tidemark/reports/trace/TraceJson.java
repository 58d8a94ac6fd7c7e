package io.tidemark.reports.trace;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.tidemark.core.StrategyProvider;
import io.tidemark.workloads.replay.EngineOutcome;
import io.tidemark.workloads.replay.ReplayOutcome;
import java.util.List;
import java.util.Locale;

/** The JSON of replay. Its keys are a contract, listed in docs/traces.md. */
final class TraceJson {
  private static final int FORMAT_VERSION = 2;
  private static final ObjectMapper MAPPER = new ObjectMapper();

  private TraceJson() {}

  static String replay(ReplayReport report) {
    TraceSource source = report.source();
    ReplaySettings settings = report.settings();
    ReplayOutcome outcome = report.outcome();
    ObjectNode json = MAPPER.createObjectNode().put("formatVersion", FORMAT_VERSION);
    json.setAll(MAPPER.<ObjectNode>valueToTree(outcome.fidelity()));
    report.plugins().forEach(plugin -> mark(json.get("strategies"), plugin));
    report.weighed().ifPresent(part -> part.fill(json, MAPPER));
    json.put("skippedRows", source.skippedRows());
    json.put("maxLatenessMillis", settings.config().maxLateness().toMillis());
    json.put("minAdvanceMillis", settings.config().minAdvance().toMillis());
    settings.config().maxFutureSkew().ifPresent(d -> json.put("maxFutureSkewMillis", d.toMillis()));
    json.put("batchSize", settings.batchSize());
    json.put("order", settings.order().name().toLowerCase(Locale.ROOT));
    List<EngineOutcome> engines = report.windowed();
    report
        .merging()
        .filter(job -> engines.isEmpty()) // Else it is among the engine's settings.
        .ifPresent(job -> json.put("idleTimeoutMillis", job.idleTimeoutMillis()));
    if (engines.size() == 1) {
      EngineJson.fill(json.putObject("engine"), engines.get(0), source);
    } else if (!engines.isEmpty()) {
      ArrayNode all = json.putArray("engines");
      engines.forEach(engine -> EngineJson.fill(all.addObject(), engine, source));
    }
    if (!source.partitionNames().isEmpty()) {
      ArrayNode partitions = json.putArray("partitions");
      for (int id = 0; id < outcome.partitions().size(); id++) {
        partitions
            .addObject()
            .put("name", source.partitionNames().get(id))
            .setAll(MAPPER.<ObjectNode>valueToTree(outcome.partitions().get(id)));
      }
    }
    CauseViews.addTo(json, source);
    report.warnings().forEach(json.putArray("warnings")::add);
    return json.toString();
  }

  private static void mark(JsonNode strategies, StrategyProvider plugin) {
    for (JsonNode strategy : strategies) {
      if (strategy.get("name").asText().equals(plugin.name())) {
        ((ObjectNode) strategy).put("plugin", true).put("approximate", plugin.isApproximate());
      }
    }
  }
}
