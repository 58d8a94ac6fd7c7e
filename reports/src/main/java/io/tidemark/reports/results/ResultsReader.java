package io.tidemark.reports.results;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.tidemark.core.text.Text;
import io.tidemark.jmh.results.StoredRun;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Turns what results.json stores into what the report works with. */
final class ResultsReader {
  private static final ObjectMapper MAPPER = new ObjectMapper();

  private ResultsReader() {}

  /** Throws IllegalArgumentException where the stored values contradict each other. */
  static Results read(StoredRun run) {
    Map<String, String> about = new LinkedHashMap<>();
    about.put("formatVersion", String.valueOf(run.formatVersion()));
    about.put("profile", run.profile());
    about.put("startedAt", run.startedAt());
    about.put("durationSeconds", String.valueOf(run.durationSeconds()));
    return new Results(
        false,
        about,
        facts(run.environment()),
        run.trace() == null ? Map.of() : facts(run.trace()),
        cells(run.benchmarks()),
        each(run.fidelity(), Replay::of),
        each(run.operations(), Operations::of),
        Optional.ofNullable(run.counterexample()).map(Counterexample::of),
        each(run.flameGraphs(), FlameGraph::of),
        Optional.ofNullable(run.stress()).map(Stress::of),
        run.notes(),
        each(run.plugins(), PluginEntry::of),
        each(run.lateAgainstLag(), FreshnessEntry::of));
  }

  /** A stored record's plain values, by their keys in the file. */
  static Map<String, String> facts(Record stored) {
    return new Json(MAPPER.valueToTree(stored), "", "").texts();
  }

  private static List<Cell> cells(List<StoredRun.Benchmark> benchmarks) {
    Map<Cell.Key, Cell> cells = new LinkedHashMap<>();
    Map<Integer, Integer> forksByPairing = new HashMap<>();
    for (StoredRun.Benchmark stored : benchmarks) {
      String path = "benchmarks[" + cells.size() + "].";
      Cell cell = cell(stored, path);
      if (cells.put(cell.key(), cell) != null) {
        throw new IllegalArgumentException("benchmarks holds " + cell.label() + " twice");
      }
      int forks = stored.forks().size();
      if (stored.pairing() != null) {
        int partners = forksByPairing.computeIfAbsent(stored.pairing(), pairing -> forks);
        requireForks(path + "forks", forks, "the rest of its pairing", partners);
      }
      if (stored.twinForks() != null) {
        requireForks(path + "twinForks", stored.twinForks().size(), "its cell", forks);
      }
    }
    return List.copyOf(cells.values());
  }

  private static void requireForks(String path, int forks, String other, int expected) {
    if (forks != expected) {
      throw new IllegalArgumentException(
          "%s has a length of %d, but %s has %d forks".formatted(path, forks, other, expected));
    }
  }

  private static Cell cell(StoredRun.Benchmark stored, String path) {
    ScoreUnit unit =
        ScoreUnit.named(
            stored.unit(), fault -> new IllegalArgumentException(path + "unit " + fault));
    if (stored.forks().stream().flatMap(List::stream).anyMatch(score -> score < 0)) {
      throw new IllegalArgumentException(path + "forks holds a negative score");
    }
    List<Double> costs = unit.forkCosts(stored.forks());
    List<Double> twin = unit.forkCosts(orEmpty(stored.twinForks()));
    // Once a fork is left out, the others no longer stand beside their partners.
    boolean whole = costs.size() == stored.forks().size();
    Integer pairing = stored.pairing();
    return new Cell(
        stored.benchmark(),
        params(stored, path),
        stored.mode(),
        unit,
        stored.threads(),
        costs,
        stored.forks().stream().mapToInt(List::size).min().orElse(0),
        Math.max(0, Json.mean(orEmpty(stored.allocatedBytes())) - stored.lapBytes()),
        Objects.requireNonNullElse(stored.lateShare(), Double.NaN),
        Json.positive(orEmpty(stored.p50())),
        Json.positive(orEmpty(stored.p99())),
        whole && pairing != null ? OptionalInt.of(pairing) : OptionalInt.empty(),
        whole && twin.size() == costs.size() ? twin : List.of());
  }

  /** The subject first, then the rest by name, with defaults filled in. */
  private static Map<String, String> params(StoredRun.Benchmark stored, String path) {
    Map<String, String> params =
        new TreeMap<>(
            Comparator.<String, Boolean>comparing(name -> !Names.SUBJECT_PARAMS.contains(name))
                .thenComparing(Comparator.naturalOrder()));
    if (stored.benchmark().equals(Names.BATCH_COST)) {
      params.putAll(Names.DEFAULTS);
    }
    params.putAll(stored.params());
    Names.dropColumnDefaults(stored.benchmark(), params);
    for (String name : List.of(Names.BATCH_SIZE, Names.LATE_RATE)) {
      if (params.containsKey(name)) {
        double value = Text.parse(params.get(name));
        if (!(value >= 0)) {
          throw new IllegalArgumentException(
              path + "params." + name + " is not a number of 0 or more");
        }
        params.put(name, BigDecimal.valueOf(value).stripTrailingZeros().toPlainString());
      }
    }
    return params;
  }

  private static <S, T> List<T> each(@Nullable List<S> stored, Function<S, T> reader) {
    return orEmpty(stored).stream().map(reader).toList();
  }

  private static <T> List<T> orEmpty(@Nullable List<T> list) {
    return list == null ? List.of() : list;
  }
}
