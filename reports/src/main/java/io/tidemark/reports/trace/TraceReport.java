package io.tidemark.reports.trace;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.tidemark.advisor.cause.Diagnosis;
import io.tidemark.core.text.Text;
import io.tidemark.traces.Trace;
import java.util.ArrayList;
import java.util.List;

/** What {@code replay} and {@code advise} say about one trace. It belongs to one thread. */
public abstract class TraceReport extends CommandReport {
  private static final int FORMAT_VERSION = 2;

  final Trace trace;
  final Diagnosis diagnosis;

  TraceReport(String command, Trace trace, Diagnosis diagnosis) {
    super(command, FORMAT_VERSION, diagnosis.findings(), trace.notes());
    this.trace = trace;
    this.diagnosis = diagnosis;
  }

  abstract void fillFigures(ObjectNode json);

  @Override
  final void fill(ObjectNode json) {
    fillFigures(json);
    json.put("skippedRows", trace.skippedRows());
  }

  @Override
  public List<String> warnings() {
    return warningsOf(trace, diagnosis);
  }

  static List<String> warningsOf(Trace trace, Diagnosis diagnosis) {
    List<String> warnings = new ArrayList<>(trace.warnings());
    if (trace.timed() == 0) {
      warnings.add("No record has an event time; check --time-column.");
    } else if (100 * trace.untimed() > trace.size()) {
      warnings.add(
          "%s of %s records have no event time and are never late; the first is on line %s. Check whether the field is renamed or empty there."
              .formatted(
                  Text.part(trace.untimed(), trace.size()),
                  Text.count(trace.size()),
                  trace.firstUntimedLine()));
    }
    if (trace.timed() > 0 && diagnosis.isShuffled()) {
      warnings.add(
          "The rows are in no order of time. They must be in the order of their arrival; if the export is sorted by something else, sort it again.");
    }
    return warnings;
  }
}
