package io.tidemark.reports.compare;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.tidemark.reports.results.Cell;
import io.tidemark.reports.stats.Interval;
import io.tidemark.reports.stats.Measure;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The JSON of compare. Its keys are a contract, listed in docs/reports.md. */
final class ComparisonJson {
  private static final int FORMAT_VERSION = 1;

  private ComparisonJson() {}

  static String of(Comparison comparison) {
    CostComparison costs = comparison.costs();
    ObjectNode json = JsonNodeFactory.instance.objectNode().put("formatVersion", FORMAT_VERSION);
    json.put("outcome", comparison.outcome().toLowerCase(Locale.ROOT));
    json.put("strict", comparison.strict()).put("threshold", costs.threshold());
    ArrayNode benchmarks = json.putArray("benchmarks");
    for (Change change : costs.changes()) {
      ObjectNode entry = add(benchmarks, change.base());
      entry.put("baseNanos", change.base().cost().value());
      entry.put("newNanos", change.now().cost().value());
      putTest(entry, change.ratio(), change.pValue(), change.status());
    }
    ArrayNode subjects = json.putArray("subjects");
    for (SubjectChange subject : costs.subjects()) {
      ObjectNode entry = subjects.addObject().put("name", subject.name());
      entry.put("settings", subject.settings());
      putTest(entry, subject.ratio(), subject.pValue(), subject.status());
    }
    ArrayNode allocations = json.putArray("newAllocation");
    for (NewAllocation allocation : comparison.allocations()) {
      add(allocations, allocation.base())
          .put("baseBytes", known(allocation.base().bytes()))
          .put("newBytes", known(allocation.now().bytes()));
    }
    comparison.fidelity().losses().forEach(json.putArray("fidelityLosses")::add);
    comparison.missing().forEach(json.putArray("missing")::add);
    comparison.skipped().forEach(json.putArray("skipped")::add);
    comparison.warnings().forEach(json.putArray("warnings")::add);
    return json.toString();
  }

  private static ObjectNode add(ArrayNode list, Cell cell) {
    ObjectNode entry = list.addObject().put("benchmark", cell.benchmark());
    cell.params().forEach(entry.putObject("params")::put);
    return entry.put("mode", cell.mode()).put("threads", cell.threads());
  }

  private static void putTest(ObjectNode entry, Measure ratio, double p, Change.Status status) {
    Interval interval = ratio.interval();
    entry.put("ratio", known(interval.value()));
    entry.put("low", known(interval.low())).put("high", known(interval.high()));
    entry.put("pValue", known(p));
    entry.put("verdict", status.name().toLowerCase(Locale.ROOT).replace('_', '-'));
  }

  /** JSON has no NaN. */
  private static @Nullable Double known(double value) {
    return Double.isFinite(value) ? value : null;
  }
}
