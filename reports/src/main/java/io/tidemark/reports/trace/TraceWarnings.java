package io.tidemark.reports.trace;

import io.tidemark.reports.table.Text;
import java.util.ArrayList;
import java.util.List;

/** Reasons to doubt a trace's figures, which are the same for replay and advise. */
final class TraceWarnings {
  private TraceWarnings() {}

  static List<String> of(TraceSource source, long records, long untimed, long outOfOrder) {
    List<String> warnings = new ArrayList<>(source.warnings());
    if (untimed == records) {
      warnings.add("No record has an event time; check --time-column.");
    } else if (100 * untimed > records) {
      warnings.add(
          "%s of %s records have no event time and are never late; the first is on line %s. Check whether the field is renamed or empty there."
              .formatted(
                  Spans.part(untimed, records), Text.count(records), source.firstUntimedLine()));
    }
    if (100 * outOfOrder > 95 * (records - untimed) && !source.explainsDisorder()) {
      warnings.add(
          Spans.share(outOfOrder, records - untimed)
              + " of the timed records are out of order. Rows must be in the order of their"
              + " arrival; if the export is sorted by something else, sort it again.");
    }
    return warnings;
  }
}
