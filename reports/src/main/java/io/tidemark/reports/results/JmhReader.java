package io.tidemark.reports.results;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * Reads what JMH writes with {@code -rf json}. It takes the raw scores, since JMH's own error pools
 * the iterations of all forks and is too narrow.
 */
final class JmhReader {
  private JmhReader() {}

  static Results read(Json root) {
    List<Json> entries = root.list(entry -> entry);
    if (entries.isEmpty()) {
      throw new IllegalArgumentException(root.file() + " holds no benchmarks; did they all fail?");
    }
    List<Cell> cells = new ArrayList<>();
    Map<Cell.Key, Integer> occurrences = new HashMap<>();
    for (Json entry : entries) {
      Cell cell = cell(entry, Map.of());
      // Files that were joined can repeat a benchmark, perhaps from another JVM.
      int occurrence = occurrences.merge(cell.key(), 1, Integer::sum);
      cells.add(occurrence == 1 ? cell : cell(entry, Map.of("#", String.valueOf(occurrence))));
    }
    Map<String, String> environment = new LinkedHashMap<>();
    environment.put("jdk", distinct(entries, "jdkVersion"));
    environment.put("jvm", distinct(entries, "vmName"));
    environment.put("jmh", distinct(entries, "jmhVersion"));
    environment.values().removeIf(String::isEmpty);
    return new Results(
        true,
        Map.of(),
        environment,
        Map.of(),
        cells,
        List.of(),
        List.of(),
        Optional.empty(),
        List.of(),
        Optional.empty(),
        List.of());
  }

  private static Cell cell(Json entry, Map<String, String> moreParams) {
    String benchmark = entry.get("benchmark").text();
    Json metric = entry.get("primaryMetric");
    ScoreUnit unit = ScoreUnit.read(metric.get("scoreUnit"));
    List<List<Double>> forks = metric.get("rawData").list(Json::numbers);
    List<Histogram> histograms = metric.get("rawDataHistogram").list(Histogram::read);
    int iterations = forks.stream().mapToInt(List::size).min().orElse(1);
    if (!histograms.isEmpty()) {
      forks = histograms.stream().map(fork -> List.of(fork.mean())).toList();
      iterations = histograms.stream().mapToInt(Histogram::iterations).min().orElseThrow();
    } else if (forks.isEmpty()) {
      forks = List.of(List.of(metric.get("score").number()));
    }
    Map<String, String> params = new TreeMap<>(entry.get("params").texts());
    params.putAll(moreParams);
    return new Cell(
        benchmark,
        params,
        entry.get("mode").text(),
        unit,
        entry.get("threads").optional(Json::whole).orElse(1L).intValue(),
        unit.forkCosts(forks),
        iterations,
        allocation(entry.get("secondaryMetrics")),
        Double.NaN,
        percentile(histograms, 0.5, unit),
        percentile(histograms, 0.99, unit));
  }

  private static List<Double> percentile(List<Histogram> forks, double share, ScoreUnit unit) {
    return Json.positive(forks.stream().map(f -> unit.toNanos(f.percentile(share))).toList());
  }

  /** Older releases of JMH put a dot before a profiler's keys. */
  private static double allocation(Json metrics) {
    Json current = metrics.get("gc.alloc.rate.norm");
    return (current.present() ? current : metrics.get("·gc.alloc.rate.norm"))
        .get("score")
        .numberOrNaN();
  }

  private static String distinct(List<Json> entries, String key) {
    return entries.stream()
        .map(entry -> entry.get(key).text(""))
        .filter(value -> !value.isEmpty())
        .distinct()
        .collect(Collectors.joining(", "));
  }
}
