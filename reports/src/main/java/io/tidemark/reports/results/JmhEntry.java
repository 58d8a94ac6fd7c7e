package io.tidemark.reports.results;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.tidemark.reports.results.JmhMetric.Fork;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.ToDoubleFunction;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One benchmark of a JMH file. */
final class JmhEntry {
  /** Older releases of JMH put a dot before a profiler's keys. */
  private static final List<String> ALLOCATION =
      List.of("gc.alloc.rate.norm", "·gc.alloc.rate.norm");

  private static final Pattern METHOD_NAME =
      Pattern.compile("\\p{javaJavaIdentifierStart}\\p{javaJavaIdentifierPart}*");

  private final ObjectNode smallValues = JsonNodeFactory.instance.objectNode();
  private final Json facts;
  private final Map<String, JmhMetric> secondary = new LinkedHashMap<>();
  private @Nullable JmhMetric primary;
  private double allocation = Double.NaN;

  JmhEntry(JsonCursor json) throws IOException {
    facts = new Json(smallValues, json.file(), json.path());
    json.forEachField(
        name -> {
          switch (name) {
            case "primaryMetric" -> primary = new JmhMetric(json);
            case "secondaryMetrics" -> json.forEachField(metric -> readSecondary(json, metric));
            default -> smallValues.set(name, json.tree().node());
          }
        });
  }

  /** The entry without its metrics. */
  Json facts() {
    return facts;
  }

  /** The benchmark, and after it each method if it is a group. */
  List<Cell> cells(Map<String, String> params) {
    String benchmark = facts.get("benchmark").text();
    JmhMetric whole = primary;
    if (whole == null) {
      throw facts.get("primaryMetric").refuse("is missing");
    }
    List<Cell> cells = new ArrayList<>(List.of(cell(benchmark, params, whole, allocation)));
    if (threads() > 1) {
      JmhGroup.methods(whole, secondary)
          .forEach(
              (name, part) -> cells.add(cell(benchmark + ":" + name, params, part, Double.NaN)));
    }
    return cells;
  }

  /** In every mode JMH counts a batch of calls as one operation. A cell is one call. */
  private Cell cell(String name, Map<String, String> params, JmhMetric metric, double bytes) {
    ScoreUnit unit = metric.unit();
    List<Fork> forks = metric.forks();
    return new Cell(
        name.intern(),
        params,
        facts.get("mode").text().intern(),
        unit,
        threads(),
        nanos(forks, Fork::mean, unit),
        forks.stream().mapToInt(Fork::iterations).min().orElseThrow(),
        bytes / batchSize(),
        Double.NaN,
        nanos(forks, Fork::p50, unit),
        nanos(forks, Fork::p99, unit),
        OptionalInt.empty(),
        List.of());
  }

  private int threads() {
    return facts.get("threads").optional(Json::whole).orElse(1L).intValue();
  }

  private double batchSize() {
    Json size = facts.get("measurementBatchSize");
    long calls = size.optional(Json::whole).orElse(1L);
    if (calls < 1) {
      throw size.refuse("is less than 1");
    }
    return (double) calls;
  }

  private List<Double> nanos(List<Fork> forks, ToDoubleFunction<Fork> figure, ScoreUnit unit) {
    double calls = batchSize();
    return Json.positive(
        forks.stream().map(fork -> unit.toNanos(figure.applyAsDouble(fork)) / calls).toList());
  }

  private void readSecondary(JsonCursor json, String metric) throws IOException {
    if (ALLOCATION.contains(metric)) {
      allocation = new JmhMetric(json).score();
    } else if (METHOD_NAME.matcher(metric).matches()) {
      secondary.put(metric, new JmhMetric(json));
    } else {
      json.skip();
    }
  }
}
