package io.tidemark.reports.results;

import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.JsonEOFException;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonNode;
import io.tidemark.core.text.Text;
import io.tidemark.jmh.results.Defaults;
import io.tidemark.jmh.results.Names;
import io.tidemark.jmh.results.ResultJson;
import io.tidemark.jmh.results.RunResult;
import io.tidemark.strategies.Strategies;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Opens a result folder, a results.json, or the JSON that JMH writes. */
public final class ResultFiles {
  public static final String NAME = RunResult.FILE_NAME;
  private static final int VERSION = RunResult.FORMAT_VERSION;
  private static final int MOST_MEGABYTES = 256;

  private ResultFiles() {}

  /** The file that a path stands for: itself, or a folder's results.json. */
  public static Path locate(Path path) {
    return Files.isDirectory(path) ? path.resolve(NAME) : path;
  }

  /**
   * Reads either kind of file.
   *
   * @throws IllegalArgumentException naming the file and what is wrong with it
   */
  public static Results read(Path path) throws IOException {
    Path file = locate(path);
    if (Files.size(file) > MOST_MEGABYTES * (1L << 20)) {
      throw new IllegalArgumentException(file + " is over the limit of " + MOST_MEGABYTES + " MB");
    }
    try {
      requireOneValue(file);
      try (JsonParser parser = ResultJson.MAPPER.createParser(Files.newInputStream(file))) {
        return parser.nextToken() == JsonToken.START_ARRAY
            ? JmhReader.read(parser)
            : readOurs(parser.readValueAsTree());
      }
    } catch (JsonMappingException fault) {
      throw new IllegalArgumentException(file + ": " + ResultJson.explain(fault), fault);
    } catch (IllegalArgumentException fault) {
      throw new IllegalArgumentException(file + ": " + fault.getMessage(), fault);
    }
  }

  /** If the file is broken, that is a better explanation than the first value that does not fit. */
  private static void requireOneValue(Path file) throws IOException {
    try (JsonParser parser = ResultJson.MAPPER.createParser(Files.newInputStream(file))) {
      if (parser.nextToken() == null) {
        throw new IllegalArgumentException("it is empty; did the run finish?");
      }
      if (parser.skipChildren().nextToken() != null) {
        throw new JsonParseException(parser, "a second value");
      }
    } catch (JsonProcessingException e) {
      boolean cutOff =
          e instanceof JsonEOFException
              || String.valueOf(e.getOriginalMessage()).contains("end-of-input");
      throw new IllegalArgumentException(
          (cutOff ? "it is cut off" : "it is not JSON, or is cut off,")
              + (e.getLocation() == null
                  ? " before its end"
                  : " at line " + e.getLocation().getLineNr()),
          e);
    }
  }

  private static Results readOurs(JsonNode root) throws IOException {
    checkVersion(root.path("formatVersion"), "formatVersion");
    if (!root.has("formatVersion") || !root.has("benchmarks")) {
      throw new IllegalArgumentException("it is neither a results.json nor JMH's JSON");
    }
    checkVersion(root.at("/stress/formatVersion"), "stress.formatVersion");
    RunResult run = ResultJson.MAPPER.treeToValue(root, RunResult.class);
    return new Results(Optional.of(run), Results.facts(run.environment()), cells(run.benchmarks()));
  }

  private static void checkVersion(JsonNode version, String path) {
    if (version.isInt() && (version.asInt() < 1 || version.asInt() > VERSION)) {
      throw new IllegalArgumentException(
          "%s is %s, and this release reads 1 to %d; upgrade it".formatted(path, version, VERSION));
    }
  }

  /** Throws IllegalArgumentException where the stored values contradict each other. */
  private static List<Cell> cells(List<RunResult.Benchmark> benchmarks) {
    Map<Cell.Key, Cell> cells = new LinkedHashMap<>();
    Map<Integer, Integer> forksByPairing = new HashMap<>();
    for (RunResult.Benchmark stored : benchmarks) {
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

  private static Cell cell(RunResult.Benchmark stored, String path) {
    ScoreUnit unit = ScoreUnit.named(stored.unit(), path + "unit");
    if (stored.forks().stream().flatMap(List::stream).anyMatch(score -> score < 0)) {
      throw new IllegalArgumentException(path + "forks holds a negative score");
    }
    Map<String, String> params = params(stored, path);
    double bytes =
        Math.max(0, ScoreUnit.mean(orEmpty(stored.allocatedBytes())) - stored.lapBytes());
    boolean cold = Boolean.TRUE.equals(stored.cold()) || boxesVectors(stored, params, bytes);
    List<Double> costs = cold ? List.of() : unit.forkCosts(stored.forks());
    List<Double> twin = unit.forkCosts(orEmpty(stored.twinForks()));
    // Once a fork is left out, the others no longer stand beside their partners.
    boolean whole = costs.size() == stored.forks().size();
    Integer pairing = stored.pairing();
    return new Cell(
        stored.benchmark(),
        params,
        stored.mode(),
        unit,
        stored.threads(),
        costs,
        stored.forks().stream().mapToInt(List::size).min().orElse(0),
        bytes,
        Objects.requireNonNullElse(stored.lateShare(), Double.NaN),
        ScoreUnit.positive(orEmpty(stored.p50())),
        ScoreUnit.positive(orEmpty(stored.p99())),
        whole && pairing != null ? OptionalInt.of(pairing) : OptionalInt.empty(),
        whole && twin.size() == costs.size() ? twin : List.of(),
        cold);
  }

  /** Until C2 has compiled it, vector code allocates many bytes a record, and after that none. */
  private static boolean boxesVectors(
      RunResult.Benchmark stored, Map<String, String> params, double bytes) {
    String strategy = params.getOrDefault("strategy", "");
    return stored.benchmark().equals(Names.BATCH_COST)
        && !strategy.equals(Names.REFERENCE)
        && !"scalar".equals(params.get(Names.KERNEL))
        && (Strategies.names().contains(strategy) || strategy.equals(Names.FLOOR))
        && bytes >= Math.max(1, Text.parse(params.getOrDefault(Names.BATCH_SIZE, "")) / 10);
  }

  /** The subject first, then the rest by name, with defaults filled in. */
  private static Map<String, String> params(RunResult.Benchmark stored, String path) {
    Map<String, String> params =
        new TreeMap<>(
            Comparator.<String, Boolean>comparing(name -> !Names.SUBJECT_PARAMS.contains(name))
                .thenComparing(Comparator.naturalOrder()));
    if (stored.benchmark().equals(Names.BATCH_COST)) {
      params.putAll(Defaults.PARAMS);
    }
    params.putAll(stored.params());
    Defaults.dropUsual(stored.benchmark(), params);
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

  private static <T> List<T> orEmpty(@Nullable List<T> list) {
    return list == null ? List.of() : list;
  }
}
