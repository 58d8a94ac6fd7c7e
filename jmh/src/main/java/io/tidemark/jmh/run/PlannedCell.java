package io.tidemark.jmh.run;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * One benchmark with one value for each of its parameters.
 *
 * @param benchmark the class's simple name
 * @param mode JMH's short label: {@code avgt} or {@code sample}
 */
record PlannedCell(String benchmark, Map<String, String> params, String mode, int threads) {
  static PlannedCell of(String benchmark) {
    return new PlannedCell(benchmark, Map.of(), "avgt", 1);
  }

  PlannedCell with(String param, Object value) {
    Map<String, String> changed = new LinkedHashMap<>(params);
    changed.put(param, value.toString());
    return new PlannedCell(benchmark, changed, mode, threads);
  }

  PlannedCell sampled() {
    return new PlannedCell(benchmark, params, "sample", threads);
  }

  PlannedCell onThreads(int count) {
    return new PlannedCell(benchmark, params, mode, count);
  }

  String param(String name, String otherwise) {
    return params.getOrDefault(name, otherwise);
  }

  String label() {
    return params.entrySet().stream()
        .map(param -> param.getKey() + "=" + param.getValue())
        .collect(Collectors.joining(" ", benchmark + " ", ""));
  }
}
