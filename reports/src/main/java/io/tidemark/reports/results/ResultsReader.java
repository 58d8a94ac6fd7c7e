package io.tidemark.reports.results;

import io.tidemark.reports.table.Text;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeMap;

/** Reads results.json, as docs/result-files.md describes it. Unknown keys are ignored. */
final class ResultsReader {
  private ResultsReader() {}

  static Results read(Json root) {
    List<Cell> cells = root.get("benchmarks").list(ResultsReader::cell);
    Set<Cell.Key> seen = new HashSet<>();
    for (Cell cell : cells) {
      if (!seen.add(cell.key())) {
        throw root.get("benchmarks").refuse("holds " + cell.label() + " twice");
      }
    }
    return new Results(
        false,
        root.texts(),
        root.get("environment").texts(),
        root.get("trace").texts(),
        cells,
        root.get("fidelity").list(Replay::read),
        root.get("operations").list(Operations::read),
        root.get("counterexample").optional(Counterexample::read),
        root.get("flameGraphs").list(FlameGraph::read),
        root.get("stress").optional(Stress::read),
        root.get("notes").list(Json::text),
        root.get("plugins").list(PluginEntry::read),
        root.get("lateAgainstLag").list(FreshnessEntry::read));
  }

  private static Cell cell(Json json) {
    String benchmark = json.get("benchmark").text();
    ScoreUnit unit = ScoreUnit.read(json.get("unit"));
    List<List<Double>> forks = json.get("forks").list(Json::numbers);
    double allocated = Json.mean(json.get("allocatedBytes").numbers());
    double lap = Json.mean(json.get("lapBytes").numbers());
    List<Double> costs = unit.forkCosts(forks);
    List<Double> twin = unit.forkCosts(json.get("twinForks").list(Json::numbers));
    // Once a fork is left out, the others no longer stand beside their partners.
    boolean whole = costs.size() == forks.size();
    Json pairing = json.get("pairing");
    return new Cell(
        benchmark,
        params(benchmark, json.get("params")),
        json.get("mode").text(),
        unit,
        json.get("threads").optional(Json::whole).orElse(1L).intValue(),
        costs,
        forks.stream().mapToInt(List::size).min().orElse(0),
        Math.max(0, allocated - (Double.isNaN(lap) ? 0 : lap)),
        json.get("lateShare").numberOrNaN(),
        Json.positive(json.get("p50").numbers()),
        Json.positive(json.get("p99").numbers()),
        whole && pairing.present() ? OptionalInt.of((int) pairing.whole()) : OptionalInt.empty(),
        whole && twin.size() == costs.size() ? twin : List.of());
  }

  /** The subject first, then the rest by name, with defaults filled in. */
  private static Map<String, String> params(String benchmark, Json json) {
    Map<String, String> params =
        new TreeMap<>(
            Comparator.<String, Boolean>comparing(name -> !Names.SUBJECT_PARAMS.contains(name))
                .thenComparing(Comparator.naturalOrder()));
    if (benchmark.equals(Names.BATCH_COST)) {
      params.putAll(Names.DEFAULTS);
    }
    params.putAll(json.texts());
    Names.dropColumnDefaults(benchmark, params);
    for (String name : List.of(Names.BATCH_SIZE, Names.LATE_RATE)) {
      if (params.containsKey(name)) {
        double value = Text.parse(params.get(name));
        if (!(value >= 0)) {
          throw json.get(name).refuse("is not a number of 0 or more");
        }
        params.put(name, BigDecimal.valueOf(value).stripTrailingZeros().toPlainString());
      }
    }
    return params;
  }
}
