package io.tidemark.reports.results;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/**
 * Reads what JMH writes with {@code -rf json}, a benchmark at a time. It takes the raw scores,
 * since JMH's own error pools the iterations of all forks and is too narrow.
 */
final class JmhReader {
  private final List<Cell> cells = new ArrayList<>();
  private final Map<Cell.Key, Integer> occurrences = new HashMap<>();
  private final Set<String> jdks = new LinkedHashSet<>();
  private final Set<String> jvms = new LinkedHashSet<>();
  private final Set<String> jmhs = new LinkedHashSet<>();

  private JmhReader() {}

  static Results read(JsonCursor json) throws IOException {
    JmhReader reader = new JmhReader();
    if (json.forEachElement(() -> reader.add(new JmhEntry(json))) == 0) {
      throw new IllegalArgumentException(json.file() + " holds no benchmarks; did they all fail?");
    }
    return new Results(
        true,
        Map.of(),
        reader.environment(),
        Map.of(),
        reader.cells,
        List.of(),
        List.of(),
        Optional.empty(),
        List.of(),
        Optional.empty(),
        List.of(),
        List.of(),
        List.of());
  }

  private void add(JmhEntry entry) {
    Json facts = entry.facts();
    Map<String, String> params = new TreeMap<>(facts.get("params").texts());
    // A large file is the same few names and values in many combinations.
    params.replaceAll((name, value) -> value.intern());
    Names.dropColumnDefaults(facts.get("benchmark").text(), params);
    List<Cell> found = entry.cells(params);
    // Files that were joined can repeat a benchmark, perhaps from another JVM.
    int occurrence = occurrences.merge(found.get(0).key(), 1, Integer::sum);
    if (occurrence > 1) {
      Map<String, String> numbered = new TreeMap<>(params);
      numbered.put("#", String.valueOf(occurrence));
      found = entry.cells(numbered);
    }
    cells.addAll(found);
    facts.get("jdkVersion").optional(Json::text).ifPresent(jdks::add);
    facts.get("vmName").optional(Json::text).ifPresent(jvms::add);
    facts.get("jmhVersion").optional(Json::text).ifPresent(jmhs::add);
  }

  private Map<String, String> environment() {
    List.of(jdks, jvms, jmhs).forEach(values -> values.remove(""));
    Map<String, String> environment = new LinkedHashMap<>();
    environment.put("jdk", String.join(", ", jdks));
    environment.put("jvm", String.join(", ", jvms));
    environment.put("jmh", String.join(", ", jmhs));
    environment.values().removeIf(String::isEmpty);
    return environment;
  }
}
