package io.tidemark.reports.results;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.deser.DeserializationProblemHandler;
import io.tidemark.jmh.results.Defaults;
import io.tidemark.jmh.results.ResultJson;
import io.tidemark.reports.results.JmhMetric.Fork;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;

/**
 * Reads what JMH writes with {@code -rf json}, a benchmark at a time. It takes the raw scores,
 * since JMH's own error pools the iterations of all forks and is too narrow.
 */
final class JmhReader {
  private static final String ALLOCATION = "gc.alloc.rate.norm";

  /** JMH writes infinity as "+INF", and leaves many keys out. */
  private static final ObjectMapper MAPPER =
      ResultJson.MAPPER
          .copy()
          .setDefaultSetterInfo(JsonSetter.Value.forContentNulls(Nulls.FAIL))
          .addHandler(
              new DeserializationProblemHandler() {
                @Override
                public Object handleWeirdStringValue(
                    DeserializationContext context, Class<?> type, String text, String fault) {
                  return text.equals("+INF") ? Double.NaN : NOT_HANDLED;
                }
              });

  private record Entry(
      @JsonSetter(nulls = Nulls.FAIL) String benchmark,
      @JsonSetter(nulls = Nulls.FAIL) JmhMetric primaryMetric,
      @JsonSetter(nulls = Nulls.FAIL) String mode,
      @JsonSetter(nulls = Nulls.AS_EMPTY) Map<String, JmhMetric> secondaryMetrics,
      @JsonSetter(nulls = Nulls.AS_EMPTY) Map<String, String> params,
      @JsonSetter(nulls = Nulls.AS_EMPTY) String jdkVersion,
      @JsonSetter(nulls = Nulls.AS_EMPTY) String vmName,
      @JsonSetter(nulls = Nulls.AS_EMPTY) String jmhVersion,
      int threads,
      int measurementBatchSize) {}

  private final List<Cell> cells = new ArrayList<>();
  private final Map<Cell.Key, Integer> occurrences = new HashMap<>();
  private final Map<String, Set<String>> environment = new LinkedHashMap<>();

  private JmhReader() {}

  /** The parser stands at the opening bracket. */
  static Results read(JsonParser parser) throws IOException {
    JmhReader reader = new JmhReader();
    for (int index = 0; parser.nextToken() != JsonToken.END_ARRAY; index++) {
      try {
        Entry entry = MAPPER.readValue(parser, Entry.class);
        if (entry == null) {
          throw new IllegalArgumentException("[" + index + "] is not an object");
        }
        reader.add(entry);
      } catch (JsonMappingException e) {
        throw JsonMappingException.wrapWithPath(e, parser, index);
      }
    }
    if (reader.cells.isEmpty()) {
      throw new IllegalArgumentException("it holds no benchmarks; did they all fail?");
    }
    Map<String, String> environment = new LinkedHashMap<>();
    reader.environment.forEach((key, values) -> environment.put(key, String.join(", ", values)));
    return new Results(Optional.empty(), environment, reader.cells);
  }

  private void add(Entry entry) {
    Map<String, String> params = new TreeMap<>(entry.params);
    // A large file is the same few names and values in many combinations.
    params.replaceAll((name, value) -> value.intern());
    Defaults.dropUsual(entry.benchmark, params);
    // Files that were joined can repeat a benchmark, perhaps from another JVM.
    Cell.Key key = new Cell.Key(entry.benchmark, new TreeMap<>(params), entry.mode, entry.threads);
    int occurrence = occurrences.merge(key, 1, Integer::sum);
    if (occurrence > 1) {
      params.put("#", String.valueOf(occurrence));
    }
    // Older releases of JMH put a dot before a profiler's keys.
    Map<String, JmhMetric> secondary = entry.secondaryMetrics;
    JmhMetric allocation = secondary.getOrDefault(ALLOCATION, secondary.get("·" + ALLOCATION));
    double bytes = allocation == null ? Double.NaN : allocation.total();
    Cell whole = cell(entry, entry.benchmark, params, entry.primaryMetric, bytes);
    cells.add(whole);
    if (entry.threads > 1) {
      var methods = entry.primaryMetric.methods(secondary, whole.unit().throughput());
      methods.forEach(
          (name, part) ->
              cells.add(cell(entry, entry.benchmark + ":" + name, params, part, Double.NaN)));
    }
    note("jdk", entry.jdkVersion);
    note("jvm", entry.vmName);
    note("jmh", entry.jmhVersion);
  }

  private void note(String key, String value) {
    if (!value.isEmpty()) {
      environment.computeIfAbsent(key, none -> new LinkedHashSet<>()).add(value);
    }
  }

  /** In every mode JMH counts a batch of calls as one operation. A cell is one call. */
  private static Cell cell(
      Entry entry, String name, Map<String, String> params, JmhMetric metric, double bytes) {
    String unitName = Objects.requireNonNullElse(metric.scoreUnit(), "missing");
    ScoreUnit unit = ScoreUnit.named(unitName, name + ": scoreUnit");
    List<Fork> forks = metric.forks();
    int calls = Math.max(1, entry.measurementBatchSize);
    Function<ToDoubleFunction<Fork>, List<Double>> nanos =
        figure ->
            ScoreUnit.positive(
                forks.stream()
                    .map(fork -> unit.toNanos(figure.applyAsDouble(fork)) / calls)
                    .toList());
    return new Cell(
        name.intern(),
        params,
        entry.mode.intern(),
        unit,
        Math.max(1, entry.threads),
        nanos.apply(Fork::mean),
        forks.stream().mapToInt(Fork::iterations).min().orElseThrow(),
        bytes / calls,
        Double.NaN,
        nanos.apply(Fork::p50),
        nanos.apply(Fork::p99),
        OptionalInt.empty(),
        List.of(),
        false);
  }
}
