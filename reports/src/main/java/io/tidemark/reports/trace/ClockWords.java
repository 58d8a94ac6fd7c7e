package io.tidemark.reports.trace;

import io.tidemark.reports.table.Text;
import io.tidemark.workloads.diagnose.Cause.Code;
import io.tidemark.workloads.replay.EngineOutcome;
import java.util.List;
import java.util.Optional;

/** Where the trace's clock differs from a real job's, in sentences for replay and advise. */
final class ClockWords {
  private ClockWords() {}

  static Optional<String> standIn(TraceSource source) {
    return source.hasArrivals()
        ? Optional.empty()
        : Optional.of(
            "Without --arrival-column the greatest event time stands in for the clock, so delays"
                + " leave out the time that records took to arrive, and include the lead of any"
                + " sender whose times are ahead.");
  }

  /** A cause says why the clock stood, but only this says that the engine's figures suffer. */
  static Optional<String> standstill(TraceSource source, List<EngineOutcome> outcomes) {
    List<EngineOutcome> stopped =
        outcomes.stream().filter(outcome -> outcome.standstill().isPresent()).toList();
    // That cause alone says both.
    if (stopped.isEmpty() || source.diagnosis().has(Code.NOT_IN_ARRIVAL_ORDER)) {
      return Optional.empty();
    }
    EngineOutcome.Standstill run = stopped.get(0).standstill().orElseThrow();
    return Optional.of(
        "The clock stands still for %s after line %s, whose %s time is ahead of theirs. No timer fires meanwhile, so a real job on %s may lose more than these figures say. %s"
            .formatted(
                Text.count(run.records(), "record"),
                run.line(),
                source.hasArrivals() ? "arrival" : "event",
                Text.list(stopped.stream().map(o -> o.settings().engine().title()).toList()),
                remedy(source, stopped.get(0))));
  }

  /** Why the advice is for another emit interval. */
  static String withoutTicks(List<EngineOutcome> asGiven) {
    return "The trace's clock stands still%s, and with it the ticks that would show a real job's loss. This advice is therefore for a watermark after every record. If that time is wrong, mend it and ask again."
        .formatted(
            asGiven.stream()
                .flatMap(outcome -> outcome.standstill().stream())
                .map(run -> " after line " + run.line() + ", because the rows after it are older")
                .findFirst()
                .orElse(""));
  }

  private static String remedy(TraceSource source, EngineOutcome stopped) {
    if (source.hasArrivals()) {
      return "Mend that line.";
    }
    return stopped.settings().emitIntervalMillis() > 0
        ? "Name an --arrival-column, or try --emit-interval 0."
        : "Name an --arrival-column.";
  }
}
