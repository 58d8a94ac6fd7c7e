package io.tidemark.reports.bench;

import io.tidemark.jmh.results.RunResult.FlameGraph;
import io.tidemark.reports.page.Section;
import io.tidemark.reports.results.Results;
import io.tidemark.reports.table.Table;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Where and how a run was made. */
final class RunSections {
  private RunSections() {}

  static String subtitle(Results results) {
    Map<String, String> machine = results.environment();
    return Stream.of(
            results.trace().map(trace -> "recording " + trace.name()),
            results.stored().map(run -> "profile " + run.profile()),
            phrase(machine, "cpu", "", ""),
            phrase(machine, "cores", "", " cores"),
            phrase(machine, "jdk", "JDK ", ""),
            phrase(machine, "kernel", "", " kernel"),
            results.stored().map(run -> toTheSecond(run.startedAt())))
        .flatMap(Optional::stream)
        .collect(Collectors.joining(" · "));
  }

  static Section flameGraphs(Results results, Path folder) {
    Section section = new Section("flame-graphs", "Flame graphs");
    if (results.flameGraphs().isEmpty()) {
      return section.say("This run has no flame graphs. mvn -Pflame verify makes them.");
    }
    for (FlameGraph graph : results.flameGraphs()) {
      String text = graph.strategy() + ": " + graph.event();
      if (graph.isIn(folder)) {
        section.link(text, address(graph.file()));
      } else {
        section.say(text + " is not in this folder (" + graph.file() + ").");
      }
    }
    return section;
  }

  static Section environment(Results results) {
    List<List<String>> rows = new ArrayList<>();
    results
        .stored()
        .map(Results::facts)
        .orElse(Map.of())
        .forEach((key, value) -> rows.add(List.of(key, toTheSecond(value))));
    results
        .trace()
        .map(Results::facts)
        .orElse(Map.of())
        .forEach((key, value) -> rows.add(List.of("trace " + key, value)));
    results.environment().forEach((key, value) -> rows.add(List.of(key, value)));
    Section section = new Section("environment", "Environment");
    results.notes().forEach(section::say);
    return section
        .show(new Table("environment", "This run", List.of("key", "value"), rows))
        .fold(Tables.everyCell(results.cells()));
  }

  private static String toTheSecond(String text) {
    return text.replaceFirst("(T\\d\\d:\\d\\d:\\d\\d)\\.\\d+", "$1");
  }

  private static Optional<String> phrase(
      Map<String, String> facts, String key, String before, String after) {
    return Optional.ofNullable(facts.get(key)).map(value -> before + value + after);
  }

  /** Encodes all but the slashes, so that no file name can act as a scheme or a query. */
  private static String address(String file) {
    return URLEncoder.encode(file, StandardCharsets.UTF_8).replace("+", "%20").replace("%2F", "/");
  }
}
