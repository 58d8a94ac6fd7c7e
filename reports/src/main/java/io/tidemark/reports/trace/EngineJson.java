package io.tidemark.reports.trace;

import static io.tidemark.core.EventTime.NO_TIME;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.tidemark.simulator.Outcome;
import io.tidemark.simulator.Outcome.Wait;
import io.tidemark.simulator.Outcome.WindowCounts;
import io.tidemark.simulator.Prediction;
import io.tidemark.simulator.engine.Engine;
import io.tidemark.simulator.engine.Engine.Feature;
import io.tidemark.simulator.engine.Job;
import io.tidemark.simulator.window.FixedWindows;
import io.tidemark.simulator.window.SessionWindows;
import io.tidemark.traces.Trace;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One engine's part of the JSON. */
final class EngineJson {
  private static final int WAITS_LISTED = 20;

  private EngineJson() {}

  static void fill(ObjectNode json, Prediction prediction, Trace trace) {
    Outcome outcome = prediction.live();
    Optional<WindowCounts> counts = outcome.windows();
    json.put("name", outcome.job().engine().label())
        .put("dropped", outcome.dropped())
        .put("partlyDropped", outcome.partlyDropped())
        .put("windowsClosed", counts.map(WindowCounts::closed).orElse(null))
        .put("windowsOpen", counts.map(WindowCounts::open).orElse(null))
        .put("recordsWaiting", counts.map(WindowCounts::recordsWaiting).orElse(null))
        .put("delayP50Millis", outcome.delayMillis(50).orElse(null))
        .put("delayP99Millis", outcome.delayMillis(99).orElse(null))
        .put("delayMaxMillis", outcome.delayMillis(100).orElse(null))
        .put("watermark", unless(NO_TIME, outcome.watermark()))
        .put("heldBackBy", name(outcome.heldBackBy(), trace))
        .putPOJO("catchUp", prediction.catchUp());
    settings(json.putObject("settings"), outcome.job());
    ArrayNode waiting = json.putArray("waiting");
    List<Wait> waits = counts.map(WindowCounts::waiting).orElse(List.of());
    for (Wait wait : waits.subList(0, Math.min(WAITS_LISTED, waits.size()))) {
      ObjectNode row = CommandReport.MAPPER.valueToTree(wait.window());
      row.put("needs", wait.needs()).put("partition", name(wait.partition(), trace));
      waiting.add(row.put("reached", unless(NO_TIME, wait.reached())));
    }
  }

  /** JSON has null in place of a number that stands for none. */
  static @Nullable Long unless(long none, long value) {
    return value == none ? null : Long.valueOf(value);
  }

  /** What the engine lacks, or the job leaves out, is absent. */
  private static void settings(ObjectNode json, Job job) {
    if (job.windows() instanceof FixedWindows fixed) {
      json.put("windowMillis", fixed.sizeMillis())
          .put("slideMillis", fixed.slideMillis())
          .put("windowOffsetMillis", fixed.offsetMillis());
    } else if (job.windows() instanceof SessionWindows sessions) {
      json.put("sessionGapMillis", sessions.gapMillis());
    }
    Engine engine = job.engine();
    json.put(
            "allowedLatenessMillis",
            engine.has(Feature.ALLOWED_LATENESS) ? job.allowedLatenessMillis() : null)
        .put("scheduled", job.deployment().scheduled() ? true : null)
        .put("idleTimeoutMillis", unless(0, job.idleTimeoutMillis()))
        .put("sourceTasks", unless(0, job.deployment().sourceTasks()))
        .put(
            "emitIntervalMillis",
            engine.has(Feature.EMIT_INTERVAL) ? job.emitIntervalMillis() : null)
        .removeNulls();
  }

  private static @Nullable String name(int partition, Trace trace) {
    List<String> names = trace.partitionNames();
    return partition < 0 || names.isEmpty() ? null : names.get(partition);
  }
}
