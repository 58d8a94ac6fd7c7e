package io.tidemark.reports.trace;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.tidemark.workloads.diagnose.Cause;
import java.io.PrintWriter;

/** The causes that were found in a trace, for a terminal and for JSON. */
final class CauseViews {
  private CauseViews() {}

  /** Prints a paragraph for each, to stand before any figure. */
  static void print(PrintWriter out, TraceSource source) {
    for (Cause cause : source.diagnosis().causes()) {
      out.println(cause.code().label() + ": " + cause.message());
      out.println();
    }
  }

  static void addTo(ObjectNode json, TraceSource source) {
    ArrayNode findings = json.putArray("findings");
    for (Cause cause : source.diagnosis().causes()) {
      ObjectNode finding =
          findings.addObject().put("code", cause.code().label()).put("message", cause.message());
      if (cause.line() > 0) {
        finding.put("line", cause.line());
      }
      if (cause.column() != null) {
        finding.put("column", cause.column());
      }
      if (cause.partition() != null) {
        finding.put("partition", cause.partition());
      }
    }
  }
}
