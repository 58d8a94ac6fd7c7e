package io.tidemark.reports.trace;

import static io.tidemark.core.EventTime.NO_TIME;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.tidemark.workloads.advise.Advice;
import io.tidemark.workloads.replay.ReplayOutcome;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;

/** The JSON of replay and advise. Its keys are a contract, listed in docs/traces.md. */
final class TraceJson {
  private static final int FORMAT_VERSION = 1;
  private static final ObjectMapper MAPPER = new ObjectMapper();

  private TraceJson() {}

  static String replay(
      TraceSource source, ReplaySettings settings, ReplayOutcome outcome, List<String> warnings) {
    ObjectNode json = MAPPER.createObjectNode().put("formatVersion", FORMAT_VERSION);
    json.setAll(MAPPER.<ObjectNode>valueToTree(outcome.fidelity()));
    json.put("skippedRows", source.skippedRows());
    json.put("maxLatenessMillis", settings.config().maxLateness().toMillis());
    json.put("minAdvanceMillis", settings.config().minAdvance().toMillis());
    settings.config().maxFutureSkew().ifPresent(d -> json.put("maxFutureSkewMillis", d.toMillis()));
    json.put("batchSize", settings.batchSize());
    Duration window = settings.window();
    if (window != null) {
      json.put("windowMillis", window.toMillis());
      json.put("windowDropped", outcome.windowDropped().orElseThrow());
    }
    if (!source.partitionNames().isEmpty()) {
      long merged = outcome.mergedWatermark();
      json.put("mergedWatermark", merged == NO_TIME ? null : Long.valueOf(merged));
      ArrayNode partitions = json.putArray("partitions");
      for (int id = 0; id < outcome.partitions().size(); id++) {
        partitions
            .addObject()
            .put("name", source.partitionNames().get(id))
            .setAll(MAPPER.<ObjectNode>valueToTree(outcome.partitions().get(id)));
      }
    }
    warnings.forEach(json.putArray("warnings")::add);
    return json.toString();
  }

  static String advice(
      TraceSource source, BigDecimal maxLate, Advice advice, List<String> warnings) {
    ObjectNode json = MAPPER.createObjectNode().put("formatVersion", FORMAT_VERSION);
    json.put("maxLatenessMillis", advice.bound().maxLatenessMillis());
    json.put("late", advice.bound().late());
    json.put("maxLate", maxLate);
    json.put("skippedRows", source.skippedRows());
    json.setAll(MAPPER.<ObjectNode>valueToTree(advice).remove(List.of("bound", "roundBounds")));
    warnings.forEach(json.putArray("warnings")::add);
    return json.toString();
  }
}
