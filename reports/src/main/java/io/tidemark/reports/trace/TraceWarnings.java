package io.tidemark.reports.trace;

import io.tidemark.reports.table.Text;
import io.tidemark.workloads.advise.Advice.FarFuture;
import io.tidemark.workloads.diagnose.Diagnosis;
import java.util.ArrayList;
import java.util.List;

/** Reasons to doubt a trace's figures, which are the same for replay and advise. */
final class TraceWarnings {
  private TraceWarnings() {}

  static List<String> of(
      TraceSource source, long records, long untimed, long outOfOrder, List<FarFuture> farFuture) {
    List<String> warnings = new ArrayList<>();
    source.diagnosis().causes().forEach(cause -> warnings.add(cause.message()));
    warnings.addAll(source.warnings());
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
    // A report that a library's user made has no diagnosis to name a wrong clock.
    if (source.diagnosis().equals(Diagnosis.NONE)) {
      farFuture.forEach(record -> warnings.add(farFuture(record)));
    }
    return warnings;
  }

  private static String farFuture(FarFuture record) {
    return "The time on line "
        + record.line()
        + ", "
        + Spans.instant(record.time())
        + ", is far in the future: "
        + Spans.rough((double) record.aheadMillis())
        + " ahead of the records around it.";
  }
}
