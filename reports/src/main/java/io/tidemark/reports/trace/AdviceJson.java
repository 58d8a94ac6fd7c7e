package io.tidemark.reports.trace;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.tidemark.workloads.advise.Advice;
import java.math.BigDecimal;
import java.util.List;

/** The JSON of advise. Its keys are a contract, listed in docs/advice.md. */
final class AdviceJson {
  private static final int FORMAT_VERSION = 1;
  private static final ObjectMapper MAPPER = new ObjectMapper();

  private AdviceJson() {}

  static String of(TraceSource source, BigDecimal maxLate, Advice advice, List<String> warnings) {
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
